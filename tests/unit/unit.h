/* cmocka, after the headers that it needs. */
#ifndef UNIT_H
#define UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#undef fail /* common/fail.h has a function of this name. */

#define UNUSED_STATE __attribute__((unused)) void **state // NOLINT(bugprone-macro-parentheses)

static inline void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        assert_string_equal(text, part);
}

#endif

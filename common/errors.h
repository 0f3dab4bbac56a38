/** @file
 * OpenCL's error codes and build logs, put into words.
 */
#ifndef ERRORS_H
#define ERRORS_H

#include "helper.h"

#include <stdio.h>

/** The ICD loader's answer when no runtime is installed; only cl_ext.h has a name for it. */
enum { PLATFORM_NOT_FOUND = -1001 };

/** The code's name, such as "CL_INVALID_VALUE". */
const char *error_name(cl_int status);

/** The code's usual cause, in a sentence or two. */
const char *error_cause(cl_int status);

/** Prints "FILE:LINE: CALL failed: NAME (CODE)" on standard error, without the call's arguments. */
void print_failed_call(cl_int status, const char *call, const char *file, int line);

/** Prints a build log with @p path in place of the name that the runtime made up for the source. */
void print_build_log(FILE *stream, const char *log, const char *path);

#endif

/** @file
 * What passes between the checker and the runner, the child process in which an answer runs.
 *
 * Both directions are streams of records: the job on the runner's standard input, the results on
 * its descriptor 3. A job holds inputs and never an expected value. The checker trusts nothing that
 * follows RECORD_READY, since by then the answer may have run.
 */
#ifndef PROTOCOL_H
#define PROTOCOL_H

#include "files.h"
#include "spec.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { RESULTS_DESCRIPTOR = 3 };

/** The runner's exit status when OpenCL gives it no device. No crash, shell or sanitizer uses it.
 */
enum { NO_DEVICE_STATUS = 69 };

typedef enum {
    RECORD_JOB,      /**< A Job. It comes first. */
    RECORD_FILE,     /**< A name, a zero byte and the file's bytes. In both directions. */
    RECORD_CASE,     /**< A Case; a RECORD_WORDS for each of its inputs follows. */
    RECORD_WORDS,    /**< A buffer. Coming back it has its guard zones, and outputs come too. */
    RECORD_READY,    /**< DeviceFacts: the device is open. */
    RECORD_REFUSED,  /**< A mistake's name, a zero byte and its explanation. The runner ends. */
    RECORD_LIBRARY,  /**< The host answer, which the runner has just compiled. */
    RECORD_COUNTS,   /**< All that the plugin has counted so far. */
    RECORD_SOURCE,   /**< Other kernels, for the cases from the next one on. */
    RECORD_WARNINGS, /**< A file's name, a zero byte and what its compiler said. */
    RECORD_PAUSE,    /**< The answer's time stops, as for a build. A runner starts so. */
    RECORD_RESUME,   /**< The answer's time runs again. */
    RECORD_CALL,     /**< A Call. */
    RECORD_DONE,     /**< A CaseEnd. */
} RecordKind;

typedef enum {
    RUN_PLAIN,   /**< Runs the cases. A host answer's calls are recorded. */
    RUN_PROBE,   /**< Likewise, but the device gets other inputs than the host; see probe.h. */
    RUN_TIMED,   /**< Runs the cases with nothing in the way. */
    RUN_COUNTED, /**< Runs the cases on Oclgrind, with the plugin that counts. */
} RunMode;

typedef struct {
    RunMode mode;
    bool simulated;        /**< Oclgrind is the device, and sees past a buffer without guards. */
    char device[200];      /**< As `--device` takes it; empty for the default. */
    char kernel_file[100]; /**< Built before the first case, if there is one. */
    char host_file[100];   /**< Compiled with driver.c, if there is one. */
    bool compiled;    /**< Whether #LIBRARY_FILE came with the job, so no compiler is needed. */
    bool unoptimised; /**< Whether the kernels are built with `-cl-opt-disable`. */
} Job;

typedef struct {
    char name[200];
    size_t group_limit;
    bool has_images, has_out_of_order;
} DeviceFacts;

typedef struct {
    bool skipped;       /**< The group is too large, or a #RECORD_SOURCE did not compile. */
    double ms;          /**< How long a host answer's call, or the launches, took. */
    bool disturbed;     /**< Whether they had to wait for a core. */
    double device_made; /**< In a probe, the share of the results that some launch had written. */
} CaseEnd;

/** Words that no data contains. Each is a NaN as a float and absurd as an int. */
enum {
    GUARD_WORDS = 4096,       /**< The length of the guard zone on each side of a buffer. */
    GUARD = 0x7FC0BE00,       /**< Fills them, plus the buffer's place, so that a copy shows. */
    POISON = 0x7FA0DEAD,      /**< What fills an output beforehand: a signalling NaN... */
    USED_POISON = 0x7FE0DEAD, /**< ...which arithmetic turns into this quiet one. */
};

/** What a buffer of bytes has in place of #POISON and #GUARD. */
enum { POISON_BYTE = POISON & 0xFF, GUARD_BYTE = 0xBE };

/** What the runner prints on standard error before each case, to separate Oclgrind's reports. */
#define CASE_MARK "\n[next case]\n"

typedef struct {
    RecordKind kind;
    Bytes payload; /**< Points into the stream. */
} Record;

/** Writes and flushes a record. */
void put_record(FILE *stream, RecordKind kind, const void *payload, size_t size);

/** Writes a record that is a name, a zero byte and some bytes. */
void put_named(FILE *stream, RecordKind kind, const char *name, const void *data, size_t size);

/** Takes the next whole record off the front of @p stream. */
bool take_record(Bytes *stream, Record *record);

/** Copies out the two halves of what put_named() wrote. A zero byte follows each. */
char *split_named(Record record, Bytes *data);

/** Whether an argument is a buffer or an image object of its own. */
bool has_elements(const Argument *argument);

/** Width times height. */
size_t element_count(const Argument *argument);

/** The elements of a buffer together with its two guard zones. */
size_t guarded_count(const Argument *argument);

/** Whether the job holds what a buffer starts with. */
bool has_contents(const Argument *argument);

/** The word that stands for element @p i of what a buffer starts with. A byte has a whole word. */
uint32_t starting_word(const Argument *argument, size_t i);

/** The word that stands for element @p i of what an output should hold. */
uint32_t expected_word(const Argument *output, size_t i);

/** Element @p i of what an output should hold. */
double expected_value(const Argument *output, size_t i);

#endif

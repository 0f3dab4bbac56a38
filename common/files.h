/** @file
 * Whole files in and out, and where the course's own files are.
 */
#ifndef FILES_H
#define FILES_H

#include "fail.h"

/** A block of memory that knows its size. */
typedef struct {
    unsigned char *data; /**< Release with `free`. */
    size_t size;         /**< In bytes. */
} Bytes;

/** The largest file that is read: 1 GiB. */
enum { MAX_FILE_BYTES = 1 << 30 };

/** Reads a whole file. A zero byte, not counted in the size, follows the data. */
bool read_file(const char *path, Bytes *file, Problem *problem);

/** read_file() for the rest of an open stream. */
bool read_stream(FILE *stream, Bytes *file, Problem *problem);

/** read_file(), or the end of the program with status 2. */
Bytes load_file(const char *path);

/** Reads a UTF-8 text file, less its byte-order mark, or ends the program with status 2. */
char *load_text(const char *path);

/** Writes a file whole or not at all. A failure ends the program with status 2. */
void write_file(const char *path, const void *data, size_t size);

/** write_file() with no temporary file, for a caller that has its own way to stay whole. */
void write_file_in_place(const char *path, const void *data, size_t size);

/** Ends the program with status 2 unless write_file() could write to @p path. It changes nothing.
 */
void require_writable(const char *path);

/** Whether there is a file or folder at @p path. */
bool path_exists(const char *path);

/** Whether there is a folder at @p path. */
bool path_is_folder(const char *path);

/** The names in a folder that have an @p ending such as ".txt", sorted, and then NULL. A missing
 * folder has none. Release each name and the list with `free`. */
char **names_in_folder(const char *path, const char *ending);

/** Creates a folder and its parents, or ends the program with status 2. */
void make_folder(const char *path);

/** The full path of a file of the course, such as "kernels/vector_add.cl"; release it with `free`.
 * The root is what `OCL_STEPS_ROOT` names, else the folder that the program is installed in, else
 * the source folder. */
char *course_path(const char *relative);

#endif

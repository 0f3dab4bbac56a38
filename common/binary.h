/** @file
 * Programs to and from binaries, as step 12 teaches it.
 */
#ifndef BINARY_H
#define BINARY_H

#include "device.h"
#include "files.h"

/** The binary of a program that was built for one device. */
Bytes program_binary(cl_program program);

/** A built program from a binary. @p name is for an error. */
cl_program load_program(Device device, Bytes binary, const char *name);

#endif

/* The function that the learner writes, under its older and its newer name. */
#ifndef LAB_HOST_FE_H
#define LAB_HOST_FE_H

#include "helper.h"

void hostFE(int filterWidth, float *filter, int imageHeight, int imageWidth, float *inputImage,
            float *outputImage, cl_device_id *device, cl_context *context, cl_program *program);
void host_fe(int filter_width, float *filter, int image_height, int image_width, float *input_image,
             float *output_image, cl_device_id *device, cl_context *context, cl_program *program);

#endif

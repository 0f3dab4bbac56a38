#include "filter_task.h"

#include <stdio.h>
#include <stdlib.h>

Image load_input_picture(const char *path) {
    char *fallback = course_path("data/pictures/lighthouse.bmp");
    Image picture = load_image(path ? path : fallback);
    free(fallback);
    return picture;
}

void load_filter_task(FilterTask *task) {
    if (!task->input.pixels)
        task->input = load_input_picture(task->input_path);
    if (!task->filter.weights)
        task->filter = load_filter(task->filter_name ? task->filter_name : "emboss5");
    printf("picture: %dx%d, filter: %dx%d\n", task->input.width, task->input.height,
           task->filter.width, task->filter.width);
}

void save_filter_result(const FilterTask *task, Image result) {
    if (!task->output_path)
        return;
    apply_pixel_rule(result, (PixelRule)task->pixel_rule);
    save_image(task->output_path, result);
    printf("wrote: %s\n", task->output_path);
}

void free_filter_task(FilterTask *task) {
    free(task->input.pixels);
    free(task->filter.weights);
}

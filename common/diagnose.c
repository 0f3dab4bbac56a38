#include "diagnose.h"

#include "files.h"

#include <dirent.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NVIDIA_LIBRARY "libnvidia-opencl.so.1"

/* An .icd file holds one line: the name of a runtime's library. Returns whether it is NVIDIA's. */
static bool check_icd_file(const char *path) {
    Bytes file;
    Problem problem;
    if (!read_file(path, &file, &problem)) {
        fprintf(stderr, "\n%s cannot be read: %s\n", path, problem.text);
        return false;
    }
    char *library = (char *)file.data;
    library[strcspn(library, "\n")] = 0;
    if (!dlopen(library, RTLD_LAZY))
        fprintf(stderr,
                "\n%s names a library that does not load:\n  %s\n"
                "Install that runtime again, or remove the file:\n  sudo rm '%s'\n",
                path, dlerror(), path);
    bool is_nvidia = strstr(library, "nvidia") != NULL;
    free(file.data);
    return is_nvidia;
}

static int is_icd_file(const struct dirent *entry) {
    const char *ending = strrchr(entry->d_name, '.');
    return ending && strcmp(ending, ".icd") == 0;
}

void diagnose_runtimes(bool found_device) {
    const char *chosen = getenv("OCL_ICD_VENDORS");
    const char *folder = chosen && *chosen ? chosen : "/etc/OpenCL/vendors";
    fflush(stdout);

    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_icd_file, alphasort);
    bool nvidia_registered = false;
    for (int i = 0; i < count; i++) {
        char *path = format_text("%s/%s", folder, entries[i]->d_name);
        nvidia_registered |= check_icd_file(path);
        free(path);
        free(entries[i]);
    }
    free(entries);

    if (!nvidia_registered && dlopen(NVIDIA_LIBRARY, RTLD_LAZY))
        fprintf(stderr,
                "\nNVIDIA's OpenCL library is installed, but no .icd file names it. Register it:\n"
                "  sudo mkdir -p '%s'\n  echo " NVIDIA_LIBRARY " | sudo tee '%s/nvidia.icd'\n",
                folder, folder);
    if (found_device)
        return;
    if (count <= 0)
        fprintf(stderr, "\nNo runtime is registered: %s holds no .icd file.\n", folder);
    if (folder == chosen)
        fprintf(stderr, "OCL_ICD_VENDORS chose that folder. For the system's own:\n"
                        "  unset OCL_ICD_VENDORS\n");
    fprintf(stderr, "\nPoCL makes any CPU an OpenCL device. On Debian or Ubuntu:\n"
                    "  sudo apt-get install pocl-opencl-icd\n");
}

cmake_minimum_required(VERSION 3.18)
project(OpenCLStepByStep VERSION 0.1.0 LANGUAGES C DESCRIPTION "A course on OpenCL in C")
include(FeatureSummary)

if(PROJECT_SOURCE_DIR STREQUAL PROJECT_BINARY_DIR)
  message(FATAL_ERROR "Build in a folder of its own: cmake -B build && cmake --build build")
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or RelWithDebInfo" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(OCL_STEPS_WERROR "Treat warnings as errors" OFF)
option(OCL_STEPS_LINKS "Leave links such as steps/03_convolution in the source folder" ON)
set(OCL_STEPS_INSTALL_DIR opencl-steps CACHE STRING "The course's folder within the install prefix")
if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT AND NOT WIN32)
  set(CMAKE_INSTALL_PREFIX /opt CACHE PATH "Where the course's folder is installed" FORCE)
endif()

# The prefix map makes an error say steps/03_convolution.c:88, without the folders above.
add_compile_options(
  "$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wstrict-prototypes>"
  "$<$<COMPILE_LANGUAGE:C>:-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=>"
  "$<$<AND:$<COMPILE_LANGUAGE:C>,$<BOOL:${OCL_STEPS_WERROR}>>:-Werror>")

# ---- Dependencies ----

find_package(OpenCL)
if(NOT OpenCL_FOUND)
  message(FATAL_ERROR "The OpenCL header (CL/cl.h) or library is missing. Install\n"
    "  Debian, Ubuntu:  ocl-icd-opencl-dev (or run ./start)\n"
    "  Fedora:          opencl-headers ocl-icd-devel\n"
    "  Arch:            opencl-headers ocl-icd\n")
endif()

find_package(Threads REQUIRED)
find_package(ZLIB QUIET)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
find_path(EXIF_INCLUDE_DIR libexif/exif-data.h)
find_library(EXIF_LIBRARY exif)
if(STB_INCLUDE_DIR AND EXIF_INCLUDE_DIR AND EXIF_LIBRARY)
  set(HAVE_PHOTOS ON)
endif()
add_feature_info(photos HAVE_PHOTOS "PNG and JPEG pictures (libstb-dev, libexif-dev)")
add_feature_info(zlib ZLIB_FOUND "gzipped data sets (zlib1g-dev)")

if(NOT WIN32)
  find_program(BUBBLEWRAP bwrap)
endif()
add_feature_info(bubblewrap BUBBLEWRAP "a sandbox for grading (bubblewrap)")

include(CheckLanguage)
if(NOT CMAKE_CROSSCOMPILING)
  check_language(CUDA)
endif()
add_feature_info(CUDA CMAKE_CUDA_COMPILER "step 08 (nvcc)")
if(CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_ARCHITECTURES OFF CACHE STRING "OFF: the driver compiles for the GPU at hand")
  enable_language(CUDA)
endif()

# ---- common/ ----

file(GLOB common_sources CONFIGURE_DEPENDS common/*.c)
add_library(common STATIC ${common_sources})
target_include_directories(common PUBLIC common)
target_link_libraries(common PUBLIC OpenCL::OpenCL Threads::Threads m ${CMAKE_DL_LIBS})
target_compile_definitions(common PUBLIC _GNU_SOURCE CL_SILENCE_DEPRECATION
  PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
if(ZLIB_FOUND)
  target_compile_definitions(common PUBLIC HAVE_ZLIB)
  target_link_libraries(common PRIVATE ZLIB::ZLIB)
endif()
if(HAVE_PHOTOS)
  # stb_image is one header, which holds its code too.
  file(CONFIGURE OUTPUT stb_image.c CONTENT "#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG\n#define STBI_ONLY_JPEG\n#include <stb_image.h>\n")
  target_sources(common PRIVATE "${PROJECT_BINARY_DIR}/stb_image.c")
  target_compile_definitions(common PUBLIC HAVE_PHOTOS)
  target_include_directories(common SYSTEM PRIVATE "${STB_INCLUDE_DIR}" "${EXIF_INCLUDE_DIR}")
  target_link_libraries(common PRIVATE "${EXIF_LIBRARY}")
endif()

if(WIN32)
  enable_language(RC)
  target_sources(common INTERFACE "${PROJECT_SOURCE_DIR}/packaging/utf8.rc")
  target_link_options(common INTERFACE -static) # So that no DLL of MinGW's must come along.
endif()

# ---- The steps ----

# Builds steps/NAME.c into build/steps/NAME.
function(add_step name)
  add_executable(${name} steps/${name}.c)
  target_link_libraries(${name} PRIVATE common)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY steps)
  set_property(GLOBAL APPEND PROPERTY steps ${name})
  install(TARGETS ${name} DESTINATION "${OCL_STEPS_INSTALL_DIR}/steps")
  if(OCL_STEPS_LINKS AND NOT WIN32)
    add_custom_target(link_${name} ALL VERBATIM COMMAND "${CMAKE_COMMAND}" -E create_symlink
      "$<TARGET_FILE:${name}>" "${PROJECT_SOURCE_DIR}/steps/${name}")
  endif()
endfunction()

add_step(00_platforms)
add_step(01_vector_add)
add_step(02_ndrange)
add_step(03_convolution)
add_step(04_local_memory)
add_step(05_reduction)
add_step(06_images)
add_step(07_fast_convolution)
add_step(08_cuda)
add_step(09_transfers)
add_step(10_queues)
add_step(11_devices)
add_step(12_binaries)
add_step(13_single_work_item)
add_step(14_pipes)
add_step(15_layers)
add_step(16_digits)
add_step(17_fpga_digits)
add_step(18_fast_digits)
add_step(19_training)

if(CMAKE_CUDA_COMPILER)
  target_sources(08_cuda PRIVATE kernels/convolution.cu)
  target_compile_definitions(08_cuda PRIVATE HAVE_CUDA)
  # Else the system's C++ library is loaded first, and a runtime that needs a newer one is lost.
  target_link_options(08_cuda PRIVATE -static-libstdc++)
endif()

# ---- For maintainers ----

add_executable(make_data data/make_data.c)
target_link_libraries(make_data PRIVATE common)
add_custom_target(data COMMAND make_data "${PROJECT_SOURCE_DIR}/data" VERBATIM)

enable_testing()
if(NOT WIN32) # These need POSIX: on Windows, WSL.
  include(tests/tests.cmake)
  include(exercises/exercises.cmake)
endif()
include(docs/book.cmake)
include(packaging/install.cmake)

feature_summary(WHAT ENABLED_FEATURES DISABLED_FEATURES)

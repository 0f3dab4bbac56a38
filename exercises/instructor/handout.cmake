# A handout of OpenCL Step by Step: the checker and some exercises.
cmake_minimum_required(VERSION 3.18)
project(OpenCLExercises LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or RelWithDebInfo" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(OCL_STEPS_LINKS ON)
find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

file(GLOB common_sources common/*.c)
add_library(common STATIC ${common_sources})
target_include_directories(common PUBLIC common)
target_link_libraries(common PUBLIC OpenCL::OpenCL Threads::Threads m ${CMAKE_DL_LIBS})
target_compile_definitions(common PUBLIC _GNU_SOURCE CL_SILENCE_DEPRECATION
  PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

include(exercises/checker.cmake)

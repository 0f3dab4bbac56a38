# shellcheck shell=sh
wrong 'OpenCL call failed' '/clBuildProgram/d'

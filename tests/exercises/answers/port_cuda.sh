# shellcheck shell=sh
wrong 'barrier missing at line [0-9]+' '/barrier/d'
wrong 'signature changed' 's/__local float \*staged) {/__local float *staged, int size_) {/'

right 's/staged\[count - 1 - me\]/in[start + count - 1 - me]/'

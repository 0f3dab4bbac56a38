# shellcheck shell=sh
wrong 'barrier missing at line [0-9]+' '/All are done/d'
wrong 'last tile left out' 's/start < inner;/start + side <= inner;/'
wrong 'tile not checked' 's/y < rows && start + i < inner/y < rows/'

right 's/b_tile\[j \* side + i\] =/b_tile[i * side + j] =/; s/b_tile\[k \* side + i\]/b_tile[i * side + k]/'

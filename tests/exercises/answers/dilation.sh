# shellcheck shell=sh
wrong 'dilation ignored' 's/ \* dilation//g'
wrong 'filter not centred' 's/\([ij]\) - radius/\1/g'

right 's/(i - radius) \* dilation/i * dilation - radius * dilation/'

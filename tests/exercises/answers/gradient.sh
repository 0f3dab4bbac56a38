# shellcheck shell=sh
wrong 'ReLU ignored' 's/> 0.0f/>= 0.0f/'
wrong 'mean for sum' 's/= sum;/= sum \/ batch;/'

right 's/if (out\[b \* outputs + o\] > 0.0f)//; s/sum += /sum += sign(out[b * outputs + o]) * /'

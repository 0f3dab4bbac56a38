# shellcheck shell=sh
wrong 'zero is not neutral' 's/greatest = -INFINITY/greatest = 0/'
wrong 'modes mixed up' 's/mode == 1/mode == 2/'

right 's/-INFINITY/-FLT_MAX/; s/= INFINITY/= MAXFLOAT/'

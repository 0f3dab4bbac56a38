# shellcheck shell=sh
wrong 'zero is not neutral' 's/-INFINITY/0.0f/'
wrong 'zero is not neutral' 's/-INFINITY/FLT_MIN/'
wrong 'power of two assumed' 's/(count + 1) \/ 2/count \/ 2/; s/partner < count/me < count \/ 2/'

right 's/-INFINITY/in[n - 1]/'

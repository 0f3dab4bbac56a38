# shellcheck shell=sh
wrong 'b transposed' 's/b\[k \* columns + x\]/b[x * inner + k]/'
wrong 'sum not kept' 's/sum +=/sum =/'

right 's/sum += a\[y \* inner + k\] \* b\[k \* columns + x\]/sum = mad(a[y * inner + k], b[k * columns + x], sum)/'

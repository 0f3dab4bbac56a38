# shellcheck shell=sh
wrong 'wrong border rule' 's/pixel = in\[row \* width + column\]/pixel = column == x + i \&\& row == y + j ? in[row * width + column] : 0/'
wrong 'wrong formula' 's/hypot(gx, gy)/fabs(gx) + fabs(gy)/'
wrong 'border not checked' 's/0, height - 1/0, height/'

right 's/hypot(gx, gy)/length((float2)(-gy, gx))/'

# shellcheck shell=sh
wrong 'exp overflows' 's/ - largest//'
wrong 'zero is not neutral' 's/largest = scores\[0\]/largest = fmax(0.0f, scores[0])/'

right 's/exp(scores\[k\] - largest) \/ sum/exp(scores[k] - largest - log(sum))/'

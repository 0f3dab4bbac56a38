# shellcheck shell=sh
wrong 'axes swapped' 's/get_local_id(1) \* get_local_size(0)/get_local_id(1) * get_local_size(1)/'
wrong 'partial group not counted' 's/get_num_groups(0)/(width \/ get_local_size(0))/'
wrong 'no bounds guard' 's/ || y >= height//'

right 's/get_local_id(0);/x % get_local_size(0);/'

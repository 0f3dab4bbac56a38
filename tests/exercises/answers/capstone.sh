# shellcheck shell=sh
wrong 'ReLU missing' 's/relu_en ?/0 ?/'
wrong 'kernel missing' 's/void Pool/void pool/'

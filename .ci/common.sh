# shellcheck shell=bash
# Shared by .ci/run and .ci/full.

outside=$(realpath -m "${OCL_STEPS_OUTSIDE_DATA:-../shared/data}")

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install_packages() {
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# configure FOLDER [CMAKE-OPTION...]
configure() {
    cmake -B "$@" -D OCL_STEPS_WERROR=ON -D OCL_STEPS_OUTSIDE_DATA="$outside" >/dev/null
}

#!/bin/sh
# Runs a build or a program under bubblewrap.
#
#   sh sandbox.sh FOLDER SCRATCH COMMAND...
#
# The command can read the system's programs and FOLDER, and write to SCRATCH and a /tmp of its
# own. It sees no other file, no other process and no network, and all that it starts ends with it.
# For a compiler or a library that lies elsewhere, add a line like: --ro-bind /opt/mpi /opt/mpi
set -eu
folder=$1
scratch=$2
shift 2

# A program that writes to ../ is started further down.
start=$(pwd -P)
case $start in "$scratch"/*) ;; *) start=$scratch ;; esac

# The shell is process 1, and waits for the command. With bubblewrap's own process 1, the command's
# CPU time would be lost, and no program could show that it kept its CPUs busy.
exec bwrap --unshare-all --die-with-parent --new-session --cap-drop ALL \
    --ro-bind /usr /usr \
    --ro-bind-try /bin /bin \
    --ro-bind-try /lib /lib \
    --ro-bind-try /lib64 /lib64 \
    --ro-bind-try /etc/alternatives /etc/alternatives \
    --ro-bind-try /etc/ld.so.cache /etc/ld.so.cache \
    --ro-bind-try /sys/devices/system/cpu /sys/devices/system/cpu \
    --proc /proc --remount-ro /proc \
    --dev /dev \
    --tmpfs /tmp --setenv TMPDIR /tmp \
    --ro-bind "$folder" "$folder" \
    --bind "$scratch" "$scratch" --chdir "$start" \
    --as-pid-1 sh -c '"$@"; exit $?' sandbox "$@"

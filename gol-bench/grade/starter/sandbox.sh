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

most_threads=8192
most_file_bytes=4294967296
# Bubblewrap before 0.7 cannot limit a folder, and only the limit on a file holds there.
sized='--size 1073741824'
case $(bwrap --version) in *' 0.'[0-6].*) sized= ;; esac

# A program that writes to ../ is started further down.
start=$(pwd -P)
case $start in "$scratch"/*) ;; *) start=$scratch ;; esac

# C++ and Python count the CPUs in this file, so it lists those that the program is given.
online=/sys/devices/system/cpu/online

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
    --ro-bind-data 3 $online \
    --dev /dev $sized --tmpfs /dev/shm --remount-ro /dev \
    $sized --tmpfs /tmp --setenv TMPDIR /tmp \
    --ro-bind "$folder" "$folder" \
    --bind "$scratch" "$scratch" --chdir "$start" \
    --remount-ro / \
    --as-pid-1 prlimit --nproc=$most_threads --fsize=$most_file_bytes --core=0 \
    sh -c '"$@"; exit $?' sandbox "$@" 3<<CPUS
${GOL_CPUS:-$(cat $online)}
CPUS

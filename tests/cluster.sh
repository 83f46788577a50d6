#!/usr/bin/env bash
# Run a command beside a private one-node Slurm:  sudo tests/cluster.sh COMMAND...
#
# The cluster lives in new network, mount and process namespaces. It has only a loopback interface,
# changes no file of this machine's Slurm, and ends with the command.
# It needs root and Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
set -euo pipefail

if [[ -z ${CLUSTER_STATE:-} ]]; then
    CLUSTER_STATE=$(mktemp -d)
    export CLUSTER_STATE
    trap 'rm -rf "$CLUSTER_STATE"' EXIT
    unshare --net --mount --pid --uts --fork --kill-child --mount-proc bash "$0" "$@"
    exit
fi

hostname node
ip link set lo up
ip address add 127.0.0.2/8 dev lo # getaddrinfo wants an address other than 127.0.0.1
chmod 755 "$CLUSTER_STATE"
mkdir "$CLUSTER_STATE"/{etc,controller,node}
echo "127.0.0.1 localhost node" >"$CLUSTER_STATE/hosts"
mount --bind "$CLUSTER_STATE/hosts" /etc/hosts
# Snakemake's plugin drops SLURM_CONF, so the config must be in its usual place.
mount --bind "$CLUSTER_STATE/etc" /etc/slurm

cat >/etc/slurm/slurm.conf <<EOF
ClusterName=private
SlurmctldHost=node(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$CLUSTER_STATE/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
StateSaveLocation=$CLUSTER_STATE/controller
SlurmdSpoolDir=$CLUSTER_STATE/node
SlurmctldPidFile=$CLUSTER_STATE/controller.pid
SlurmdPidFile=$CLUSTER_STATE/node.pid
SlurmctldLogFile=$CLUSTER_STATE/controller.log
SlurmdLogFile=$CLUSTER_STATE/node.log
JobCompType=jobcomp/filetxt
JobCompLoc=$CLUSTER_STATE/jobs.log
MinJobAge=3600
ReturnToService=2
NodeName=node NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=16000
PartitionName=main Nodes=node Default=YES MaxTime=INFINITE State=UP
EOF

mungekey --create --keyfile "$CLUSTER_STATE/munge.key"
munged --force --key-file "$CLUSTER_STATE/munge.key" --socket "$CLUSTER_STATE/munge.socket" \
    --pid-file "$CLUSTER_STATE/munge.pid" --log-file "$CLUSTER_STATE/munge.log" --seed-file "$CLUSTER_STATE/munge.seed"
slurmctld
slurmd
for _ in $(seq 60); do
    if [[ $(sinfo --noheader --format %T 2>/dev/null) == idle ]]; then
        "$@"
        exit
    fi
    sleep 0.5
done
echo "Slurm did not start:" >&2
tail "$CLUSTER_STATE"/*.log >&2
exit 1

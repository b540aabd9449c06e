#!/bin/sh
# Runs at a machine's first boot. The deadline is a time of day, so that a reboot does not extend it.
set -eu
deadline=$(date -u -d '+@MINUTES@ minutes' '+%Y-%m-%d %H:%M:%S UTC')

cat > /etc/systemd/system/brokerbench-lifetime.service << UNIT
[Service]
Type=oneshot
ExecStart=/bin/systemctl poweroff
UNIT

cat > /etc/systemd/system/brokerbench-lifetime.timer << UNIT
[Timer]
OnCalendar=$deadline
Persistent=true

[Install]
WantedBy=timers.target
UNIT

systemctl daemon-reload
systemctl enable --now brokerbench-lifetime.timer

apiVersion: v2
name: brokerbench
description: Brokerbench's workers, and a job that runs one benchmark on them
type: application
version: 1.0.0

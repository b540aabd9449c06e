# Files in the temporary folder: one copy, in order, not forced to disk.
name: spool
driver: spool
fsync: false

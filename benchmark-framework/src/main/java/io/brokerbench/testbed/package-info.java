/**
 * Testbeds: drives Terraform, Ansible and SSH from the operator's machine, and inside a testbed gives each run a fresh
 * broker. What the machines get is in deploy/.
 */
package io.brokerbench.testbed;

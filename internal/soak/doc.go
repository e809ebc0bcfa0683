// Package soak tests the lore binary from outside, under faults: kills, outages, a full disk and damaged files.
// It runs on Linux, on the binary that $LORE names or else on one that it builds. docs/guarantees.md has the commands.
package soak

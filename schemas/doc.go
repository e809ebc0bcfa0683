// Package schemas holds lore's payloads, names, limits and errors. HTTP, Temporal and Nexus all carry these shapes as JSON.
package schemas

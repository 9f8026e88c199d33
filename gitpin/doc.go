// Package gitpin pins revisions to object ids and reads their trees and blobs
// straight from git's object store, with no checkout and no git process. It
// gives the same view, paths with blob ids, of a working folder, whether or
// not that folder is in a repository.
//
// A repository is untrusted input. Every object is checked against its id, and
// every answer is whole or an error: an object that a shallow or partial clone
// lacks is a [FetchError] that names the command to run.
//
// Paths are relative, slash-separated, and hold whatever bytes git holds.
//
// The package must not know about languages, SQL or terminals. It never writes
// to disk, opens a network connection or starts a process.
package gitpin

// Checks a log, records and notes with Go's sumdb packages, which share no code with ours.
//
// Usage: outside URL FILE...
//
// A file is a sealed record (*.json), an earlier checkpoint (*.checkpoint), or any other note.
package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

type site string

func (s site) get(path string) []byte {
	answer := must(http.Get(string(s) + path))
	defer answer.Body.Close()
	if answer.StatusCode != 200 {
		log.Fatal(path, ": ", answer.Status)
	}
	return must(io.ReadAll(answer.Body))
}

// Go's paths have the tiles' height in them, and call entries data.
func (s site) tile(tile tlog.Tile) []byte {
	return s.get(strings.NewReplacer("tile/8/data", "/log/tile/entries", "tile/8", "/log/tile").Replace(tile.Path()))
}

func (s site) Height() int                     { return 8 }
func (s site) SaveTiles([]tlog.Tile, [][]byte) {}
func (s site) ReadTiles(tiles []tlog.Tile) (data [][]byte, err error) {
	for _, tile := range tiles {
		data = append(data, s.tile(tile))
	}
	return data, nil
}

func checkpoint(signed []byte, keys note.Verifiers) tlog.Tree {
	lines := strings.Split(must(note.Open(signed, keys)).Text, "\n")
	return tlog.Tree{N: must(strconv.ParseInt(lines[1], 10, 64)), Hash: must(tlog.ParseHash(lines[2]))}
}

// Builds the tree again from every entry.
func checkEntries(s site, tree tlog.Tree) {
	var stored []tlog.Hash
	reader := tlog.HashReaderFunc(func(indexes []int64) (hashes []tlog.Hash, err error) {
		for _, index := range indexes {
			hashes = append(hashes, stored[index])
		}
		return hashes, nil
	})
	for n := int64(0); n < tree.N; {
		width := tree.N - n
		if width > 256 {
			width = 256
		}
		for bundle := s.tile(tlog.Tile{H: 8, L: -1, N: n / 256, W: int(width)}); len(bundle) > 0; n++ {
			end := 2 + binary.BigEndian.Uint16(bundle)
			stored = append(stored, must(tlog.StoredHashes(n, bundle[2:end], reader))...)
			bundle = bundle[end:]
		}
	}
	if must(tlog.TreeHash(tree.N, reader)) != tree.Hash {
		log.Fatal("the entries do not give the root")
	}
	for _, tile := range tlog.NewTiles(8, 0, tree.N) {
		last := tile.N*256+int64(tile.W) == tree.N>>(8*tile.L)
		if (tile.W == 256 || last) && !bytes.Equal(s.tile(tile), must(tlog.ReadTileData(tile, reader))) {
			log.Fatal("wrong hashes in ", tile.Path())
		}
	}
}

// Gives the checkpoint in the record's seal.
func checkRecord(data []byte, keys note.Verifiers) tlog.Tree {
	var record struct {
		Header        struct{ Game string }
		Head          string
		Result, Clock any
		Seal          struct {
			Index      int64
			Proof      tlog.RecordProof
			Checkpoint string
		}
	}
	check(json.Unmarshal(data, &record))
	// With ASCII names and whole numbers, Go's sorted JSON is the canonical form.
	sealed := must(json.Marshal(map[string]any{"head": record.Head, "result": record.Result, "clock": record.Clock}))
	entry := fmt.Sprintf("%s %x\n", record.Header.Game, sha256.Sum256(sealed))
	tree := checkpoint([]byte(record.Seal.Checkpoint), keys)
	check(tlog.CheckRecord(record.Seal.Proof, tree.N, tree.Hash, record.Seal.Index, tlog.RecordHash([]byte(entry))))
	return tree
}

func main() {
	s := site(os.Args[1])
	var listed struct{ Keys []struct{ Key string } }
	check(json.Unmarshal(s.get("/api/v1/keys"), &listed))
	var verifiers []note.Verifier
	for _, key := range listed.Keys {
		verifiers = append(verifiers, must(note.NewVerifier(key.Key)))
	}
	keys := note.VerifierList(verifiers...)
	tree := checkpoint(s.get("/log/checkpoint"), keys)
	checkEntries(s, tree)
	for _, name := range os.Args[2:] {
		data, earlier := must(os.ReadFile(name)), tree
		if strings.HasSuffix(name, ".json") {
			earlier = checkRecord(data, keys)
		} else if strings.HasSuffix(name, ".checkpoint") {
			earlier = checkpoint(data, keys)
		} else {
			must(note.Open(data, keys))
		}
		proof := must(tlog.ProveTree(tree.N, earlier.N, tlog.TileHashReader(tree, s)))
		check(tlog.CheckTree(proof, tree.N, tree.Hash, earlier.N, earlier.Hash))
	}
	fmt.Printf("%d entries and %d files\n", tree.N, len(os.Args)-2)
}

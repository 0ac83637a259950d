// Package corpus reads a folder of labelled real pages for the trainer. The pages are not part of
// the project; docs/ranking.md describes the folder.
package corpus

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/holdfast-dev/holdfast/internal/dom"
	"github.com/holdfast-dev/holdfast/internal/saved"
)

// Corpus reads cases, parsing each page once.
type Corpus struct {
	dir   string
	pages map[string]*saved.Page
}

// Open returns the corpus in a folder.
func Open(dir string) *Corpus { return &Corpus{dir: dir, pages: map[string]*saved.Page{}} }

// Pair is one element on two pages.
type Pair struct {
	// Family joins the sites that share an owner or a template; a fold never splits one.
	Family string
	// Name says which case it is, for reports.
	Name     string
	From, To *dom.Node
}

// List is a labelled list, with the same list on another page of the site if there is one.
type List struct {
	Family, Name  string
	Members, Next []*dom.Node
}

// Drift returns elements before and after a change to their site.
func (c *Corpus) Drift() ([]Pair, error) {
	var cases []struct {
		Site, Family, Old, New string
		Targets                []struct{ Old, New string }
	}
	r := reader{Corpus: c, set: "drift"}
	r.decode("cases.json", &cases)
	var pairs []Pair
	for _, each := range cases {
		for i, target := range each.Targets {
			pairs = r.appendPair(pairs, each.Family, fmt.Sprintf("%s %d", each.Site, i), r.find(each.Old, target.Old), each.New, target.New)
		}
	}
	return pairs, r.err
}

// Fields returns the same field on two pages of a site.
func (c *Corpus) Fields() ([]Pair, error) {
	type place struct{ Page, Target string }
	var cases []struct {
		place
		Name, Site string
		Other      place
	}
	r := reader{Corpus: c, set: "scrape"}
	r.decode("fields.json", &cases)
	var pairs []Pair
	for _, each := range cases {
		pairs = r.appendPair(pairs, each.Site, each.Name, r.find(each.Page, each.Target), each.Other.Page, each.Other.Target)
	}
	return pairs, r.err
}

// Lists returns the labelled lists.
func (c *Corpus) Lists() ([]List, error) {
	type place struct {
		Page  string
		Items []string
	}
	var cases []struct {
		place
		Name, Site string
		Other      place
	}
	r := reader{Corpus: c, set: "scrape"}
	r.decode("lists.json", &cases)
	findAll := func(p place) (nodes []*dom.Node) {
		for _, item := range p.Items {
			nodes = append(nodes, r.find(p.Page, item))
		}
		return nodes
	}
	var lists []List
	for _, each := range cases {
		list := List{Family: each.Site, Name: each.Name, Members: findAll(each.place), Next: findAll(each.Other)}
		if !slices.Contains(list.Members, nil) && !slices.Contains(list.Next, nil) {
			lists = append(lists, list)
		}
	}
	return lists, r.err
}

// StandIns returns the elements that count as a hit on n: itself, its link or button, and up to
// two wrappers either way that hold nothing else.
func StandIns(n *dom.Node) []*dom.Node {
	all := []*dom.Node{n}
	for outer := n; outer != nil; outer = outer.ParentElement() {
		if role := outer.Attr("role"); outer.Tag == "a" || outer.Tag == "button" || role == "button" || role == "link" {
			all = append(all, outer)
			break
		}
	}
	tight := func(outer *dom.Node) bool {
		return outer != nil && len(outer.Children) == 1 && outer.OwnText() == ""
	}
	for outer, i := n.ParentElement(), 0; i < 2 && tight(outer); outer, i = outer.ParentElement(), i+1 {
		all = append(all, outer)
	}
	for outer, i := n, 0; i < 2 && tight(outer); outer, i = outer.Children[0], i+1 {
		all = append(all, outer.Children[0])
	}
	return all
}

// reader keeps the first error, so that a run of look-ups needs one check.
type reader struct {
	*Corpus
	set string
	err error
}

func (r *reader) read(file string) []byte {
	if r.err != nil {
		return nil
	}
	var data []byte
	data, r.err = os.ReadFile(filepath.Join(r.dir, r.set, file))
	return data
}

func (r *reader) decode(file string, into any) {
	if data := r.read(file); r.err == nil {
		r.err = json.Unmarshal(data, into)
	}
}

// appendPair leaves out a case whose labels miss, because our parser built another tree than the browser.
func (r *reader) appendPair(pairs []Pair, family, name string, from *dom.Node, toFile, toPath string) []Pair {
	if to := r.find(toFile, toPath); from != nil && to != nil {
		return append(pairs, Pair{family, name, from, to})
	}
	return pairs
}

// find follows an absolute XPath of the form /html[1]/body[1]/div[2].
func (r *reader) find(file, path string) *dom.Node {
	key := filepath.Join(r.set, file)
	if r.pages[key] == nil {
		if data := r.read(file); r.err == nil {
			r.pages[key], r.err = saved.ParseString(string(data))
		}
	}
	if r.err != nil {
		return nil
	}
	n := r.pages[key].Doc.Root
	for step := range strings.SplitSeq(strings.TrimPrefix(path, "/"), "/") {
		open := strings.LastIndexByte(step, '[')
		position, _ := strconv.Atoi(strings.Trim(step[open+1:], "]"))
		name := step[:max(open, 0)]
		at := slices.IndexFunc(n.Children, func(child *dom.Node) bool {
			if name == "*" {
				return int(child.Index)+1 == position
			}
			return int(child.TypeIndex)+1 == position && (name == child.Tag || strings.HasSuffix(strings.ReplaceAll(name, `"`, "'"), "'"+child.Tag+"']"))
		})
		if at < 0 {
			return nil
		}
		n = n.Children[at]
	}
	return n
}

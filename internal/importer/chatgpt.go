package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// node is one message in ChatGPT's tree, where each edit or regenerated answer starts a branch.
type node struct {
	Parent   string
	Children []string
	Message  *struct {
		Author     struct{ Role, Name string }
		CreateTime json.Number `json:"create_time"`
		Content    struct {
			ContentType         string `json:"content_type"`
			Parts, Text, Result json.RawMessage
		}
		Metadata struct {
			Hidden bool `json:"is_visually_hidden_from_conversation"`
		}
	}
}

// readChatGPT reads the branch of a conversation that its user last saw.
func (p *parser) readChatGPT(o *object, outer *conversation) error {
	var tree map[string]node
	o.decode("mapping", &tree)
	c := p.begin(o, outer)
	branch, err := shownBranch(tree, o.text("current_node"))
	if err := cmp.Or(o.err, err); err != nil {
		return p.at(o.offset, err)
	}
	for range len(tree) - len(branch) {
		p.leaveOut("messages on abandoned branches")
	}
	for _, id := range branch {
		said := tree[id].Message
		if said == nil || said.Metadata.Hidden {
			continue
		}
		m := message{offset: o.offset, role: said.Author.Role, name: said.Author.Name}
		for _, content := range []json.RawMessage{said.Content.Result, said.Content.Text, said.Content.Parts} {
			if !empty(content) {
				m.content = content
			}
		}
		if seconds, _ := said.CreateTime.Float64(); seconds > 0 {
			if m.at, err = p.dates.parse(said.CreateTime.String()); err != nil {
				return p.at(o.offset, fmt.Errorf("create_time: %w", err))
			}
		}
		if err := p.say(c, m); err != nil {
			return err
		}
	}
	return nil
}

// shownBranch returns the ids from the root to last. Without last, it follows the newest child from the root.
func shownBranch(tree map[string]node, last string) ([]string, error) {
	if last == "" {
		last = newestLeaf(tree)
	}
	if _, ok := tree[last]; !ok && len(tree) > 0 {
		return nil, errors.New("current_node is not in the conversation's mapping")
	}
	var branch []string
	for id := last; ; id = tree[id].Parent {
		if _, ok := tree[id]; !ok {
			slices.Reverse(branch)
			return branch, nil
		}
		if branch = append(branch, id); len(branch) > len(tree) {
			return nil, errors.New("the parents in the conversation's mapping form a loop")
		}
	}
}

func newestLeaf(tree map[string]node) string {
	ids := slices.Sorted(maps.Keys(tree))
	root := slices.IndexFunc(ids, func(id string) bool { return tree[id].Parent == "" })
	if root < 0 {
		return ""
	}
	leaf := ids[root]
	for range tree {
		if children := tree[leaf].Children; len(children) > 0 {
			leaf = children[len(children)-1]
		}
	}
	return leaf
}

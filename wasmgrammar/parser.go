package wasmgrammar

import (
	"context"
	"errors"
	"fmt"
)

// Parser parses files one after another, with an instance of its own for each
// grammar that it meets. It is not safe for concurrent use: give each worker one.
type Parser struct {
	host      *Host
	instances map[*module]*instance
	decoder   treeDecoder
	tree      Tree
	mode      uint64 // added to each grammar's own
}

// NewParser returns a Parser. It loads nothing.
func (h *Host) NewParser() *Parser {
	return &Parser{host: h, instances: map[*module]*instance{}}
}

// Parse parses UTF-8 source. Syntax errors are not failures: they are marked in
// the tree. The tree is valid until the next Parse on this Parser.
//
// The error is the context's, or wraps ErrLoad, ErrBudget or ErrTrap; the Parser
// stays usable. A parse that has begun is ended by its budget and not by ctx.
func (p *Parser) Parse(ctx context.Context, grammar string, src []byte) (*Tree, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	m, in, err := p.instance(ctx, grammar)
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %w", grammar, ErrLoad, err)
	}
	out, err := in.run(ctx, src, p.mode|modeFor(grammar))
	if err == nil {
		p.tree = Tree{Language: m.language, HasError: out.hasError, Lean: out.lean}
		if p.tree.Nodes, err = p.decoder.decode(out.nodes, m.language, uint32(len(src))); err != nil {
			err = fmt.Errorf("%w: %w", ErrTrap, err)
		}
	}
	if err != nil || in.memory.Size() > keepBelow {
		delete(p.instances, m)
		_ = in.close() // the outcome is already known, and closing cannot change it
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", grammar, err)
	}
	return &p.tree, nil
}

func (p *Parser) instance(ctx context.Context, grammar string) (*module, *instance, error) {
	m, err := p.host.module(grammar)
	if err != nil {
		return nil, nil, err
	}
	if in := p.instances[m]; in != nil {
		return m, in, nil
	}
	in := m.spare.Swap(nil)
	if in == nil {
		if in, err = m.code.instantiate(ctx); err != nil {
			return nil, nil, err
		}
	}
	p.instances[m] = in
	return m, in, nil
}

// Close frees the Parser's instances.
func (p *Parser) Close() error {
	var err error
	for _, in := range p.instances {
		err = errors.Join(err, in.close())
	}
	clear(p.instances)
	return err
}

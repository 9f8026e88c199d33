package wasmgrammar

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
)

const (
	pageBytes = 64 << 10
	// memoryCap is the most memory that one instance may have.
	memoryCap = 512 << 20
	// keepBelow is the size past which an instance is replaced, since WASM
	// memory cannot shrink.
	keepBelow = 24 << 20

	// A parse may spend baseWork, and workPerByte for each byte of source, in
	// the units of driver/budget.h.
	baseWork    = 20_000_000
	workPerByte = 300
)

// The status in a module's outcome record.
const (
	statusBudget = 1
	statusMemory = 2
)

// The bits of a parse's mode.
const (
	modeStockOnly  = 1 // bypass the lean driver, to test it
	modeDropEchoes = 2 // end error recovery sooner, at a small risk of a different repair
)

// modeFor trades exactness for speed only where macros make errors common.
func modeFor(grammar string) uint64 {
	if grammar == "c" || grammar == "cpp" {
		return modeDropEchoes
	}
	return 0
}

// instance is one running copy of a module.
type instance struct {
	module         api.Module
	memory         api.Memory
	reserve, parse api.Function
	outcome        uint32 // address of the record that each parse fills
	stack          [2]uint64
}

// outcome is what a parse left in the module. nodes aliases its memory.
type outcome struct {
	nodes          []byte
	hasError, lean bool
}

func (c *code) instantiate(ctx context.Context) (*instance, error) {
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions("_initialize")
	mod, err := c.runtime.InstantiateModule(withLazyMemory(ctx), c.compiled, config)
	if err != nil {
		return nil, err
	}
	in := &instance{
		module:  mod,
		memory:  mod.ExportedMemory("memory"),
		reserve: mod.ExportedFunction("reserve"),
		parse:   mod.ExportedFunction("parse"),
	}
	address, err := in.call("start")
	if err == nil && (in.memory == nil || in.reserve == nil || in.parse == nil) {
		err = errors.New("it is not a grammar module")
	}
	if err != nil {
		return nil, errors.Join(err, in.close())
	}
	in.outcome = uint32(address)
	return in, nil
}

func (in *instance) close() error { return in.module.Close(context.Background()) }

// call runs an export that takes no arguments.
func (in *instance) call(name string) (uint64, error) {
	f := in.module.ExportedFunction(name)
	if f == nil {
		return 0, fmt.Errorf("it exports no function %q", name)
	}
	err := f.CallWithStack(context.Background(), in.stack[:])
	return in.stack[0], err
}

func (in *instance) describe(name string) (*Language, error) {
	span, err := in.call("describe")
	if err != nil {
		return nil, err
	}
	raw, _ := in.memory.Read(uint32(span), uint32(span>>32))
	return decodeLanguage(name, raw)
}

// run parses src. After an error the instance must not be used again.
func (in *instance) run(ctx context.Context, src []byte, mode uint64) (outcome, error) {
	in.stack[0] = uint64(min(len(src), memoryCap))
	if err := in.reserve.CallWithStack(ctx, in.stack[:]); err != nil {
		return outcome{}, in.explain(err)
	}
	if !in.memory.Write(uint32(in.stack[0]), src) {
		return outcome{}, fmt.Errorf("%w: no room for the source", ErrTrap)
	}
	in.stack = [2]uint64{baseWork + workPerByte*uint64(len(src)), mode}
	if err := in.parse.CallWithStack(ctx, in.stack[:]); err != nil {
		return outcome{}, in.explain(err)
	}
	record, ok := in.memory.Read(in.outcome, 20)
	if !ok {
		return outcome{}, fmt.Errorf("%w: it left no outcome", ErrTrap)
	}
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(record[4*i:]) }
	// A range outside the memory reads as no nodes, which the decoder refuses.
	nodes, _ := in.memory.Read(word(1), min(word(2), memoryCap/nodeBytes)*nodeBytes)
	return outcome{nodes: nodes, hasError: word(3) != 0, lean: word(4) != 0}, nil
}

// explain turns a trap into the error that the module meant by it.
func (in *instance) explain(trap error) error {
	switch status, _ := in.memory.ReadUint32Le(in.outcome); status {
	case statusBudget:
		return ErrBudget
	case statusMemory:
		return fmt.Errorf("%w: it needs more than %d MB of memory", ErrTrap, memoryCap>>20)
	}
	cause, _, _ := strings.Cut(trap.Error(), "\n") // the rest is a stack trace without names
	return fmt.Errorf("%w: %s", ErrTrap, cause)
}

package wasmgrammar

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
	"golang.org/x/sys/cpu"
)

// canCompile reports whether wazero's compiler works here. wazero makes the
// same choice itself but does not tell, so this tries it: the compiler panics
// where the system forbids executable memory.
var canCompile = sync.OnceValue(func() (ok bool) {
	switch runtime.GOOS {
	case "linux", "darwin", "windows", "freebsd", "netbsd":
	default:
		return false
	}
	if runtime.GOARCH != "arm64" && (runtime.GOARCH != "amd64" || !cpu.X86.HasSSE41) {
		return false
	}
	defer func() { _ = recover() }()
	ctx := context.Background()
	return wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfigCompiler()).Close(ctx) == nil
})

// code is one compiled module. Each has its own runtime, since a runtime has
// one cache folder and only the folders of the grammars in use are verified.
type code struct {
	runtime  wazero.Runtime
	cache    wazero.CompilationCache // or nil
	compiled wazero.CompiledModule
}

// compile compiles a module, through the disk cache if that works.
func compile(binary []byte, dir cacheDir) (*code, error) {
	if dir != "" && canCompile() {
		if c, err := compileCached(binary, dir); err == nil {
			return c, nil
		}
	}
	return compileWith(binary, nil)
}

func compileCached(binary []byte, dir cacheDir) (*code, error) {
	sound, err := dir.sweep()
	if err != nil {
		return nil, err
	}
	cache, err := wazero.NewCompilationCacheWithDir(string(dir))
	if err != nil {
		return nil, err
	}
	c, err := compileWith(binary, cache)
	if err == nil {
		dir.sealNew(sound)
	}
	return c, err
}

func compileWith(binary []byte, cache wazero.CompilationCache) (*code, error) {
	config := wazero.NewRuntimeConfigInterpreter()
	if canCompile() {
		config = wazero.NewRuntimeConfigCompiler()
	}
	config = config.WithMemoryLimitPages(memoryCap / pageBytes).WithDebugInfoEnabled(false)
	if cache != nil {
		config = config.WithCompilationCache(cache)
	}
	// Other workers wait for this module, so one caller's cancellation must not fail it, and their cores can help.
	ctx := context.Background()
	c := &code{runtime: wazero.NewRuntimeWithConfig(ctx, config), cache: cache}
	var err error
	if c.compiled, err = c.runtime.CompileModule(experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0)), binary); err != nil {
		return nil, errors.Join(err, c.close())
	}
	return c, nil
}

func (c *code) close() error {
	ctx := context.Background()
	err := c.runtime.Close(ctx)
	if c.cache != nil {
		err = errors.Join(err, c.cache.Close(ctx))
	}
	return err
}

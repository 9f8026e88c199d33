package wasmgrammar

func preferHugePages([]byte) {}

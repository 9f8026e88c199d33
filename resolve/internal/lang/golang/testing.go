package golang

import "example.com/graph/resolve/internal/rules"

var testRules = rules.Testing{
	Declarations: "Test* Example* Fuzz* Benchmark*", OnLoad: "init TestMain", Counter: "iota",
	Protocols: `String GoString Format Error Unwrap Is As Timeout Temporary Marshal* Unmarshal* AppendText AppendBinary Gob* IsZero Equal
		Read* Write* Unread* Close* Flush* Seek Sync Len Less Swap Push Pop Lock Unlock Scan Value Set Get IsBoolFlag
		ServeHTTP RoundTrip Header Hijack Cookies SetCookies Accept Addr LocalAddr RemoteAddr Network Set*Deadline EnableFullDuplex
		Deadline Done Err Open Stat Lstat Sub Glob Name Size Mode ModTime IsDir Sys Type Info Readdir
		Enabled Handle WithAttrs WithGroup LogValue Level Sum* Reset BlockSize Public Sign Decrypt At Bounds ColorModel RGBA
		Visit Int63 Uint64 Seed Generate Token Connect* Driver Prepare* Begin* Commit Rollback Exec* Query* NumInput Columns Next Ping`,
	Hooks: "*", IsStandard: isStandard,
	Passive:    "OnceFunc OnceValue OnceValues assert require",
	Evaluators: ".MethodByName .NumMethod .ExecuteTemplate .Execute rpc.Register rpc.RegisterName",
	Starters:   "os/exec os.StartProcess *testscript",
}

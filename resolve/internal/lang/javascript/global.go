package javascript

import (
	"path"
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// Pages is what an HTML file publishes.
var Pages = rules.Name{Topic: "html page", Presence: true}

func declaredGlobal(name string) rules.Name { return rules.Name{Topic: "js global", Value: name} }
func scriptGlobal(name string) rules.Name   { return rules.Name{Topic: "js script global", Value: name} }

func assignedGlobal(name string) rules.Name {
	return rules.Name{Topic: "js assigned global", Value: name, Presence: true}
}

func augmented(name string) rules.Name {
	return rules.Name{Topic: "ts augmented", Value: name, Presence: true}
}

// globals lists the names that a file gives to code which does not import it.
func globals(file rules.Source) (names []rules.Name) {
	script := scriptGlobal
	if strings.HasSuffix(file.Path, ".d.ts") {
		script = declaredGlobal
	}
	add := func(key string, name func(string) rules.Name) {
		for _, value := range file.Setting(key) {
			if value != "" {
				names = append(names, name(value))
			}
		}
	}
	add("script", script)
	add("globals", declaredGlobal)
	add("assigned", assignedGlobal)
	add("augments", augmented)
	if rules.Listed("composables utils stores", path.Base(path.Dir(file.Path))) {
		for i := range file.Defs {
			if d := &file.Defs[i]; d.Scope == 0 && d.Visibility == facts.Public {
				names = append(names, autoImport(d.Name))
			}
		}
	}
	return names
}

// Global finds a name that a file neither defines nor imports: in a declaration
// file, in another script of the same page, or in the platform.
func Global(p rules.Project, from rules.Source, name string) rules.Module {
	isScript := from.Language == "html" || from.Setting("script") != nil
	if isScript {
		files := p.Files(scriptGlobal(name))
		if from.Language == "html" {
			loaded := p.Imported(from.Path)
			files = slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !slices.Contains(loaded, file) })
		}
		if files = rules.Closest(from.Path, files); len(files) == 1 {
			return rules.Module{Kind: rules.File, Path: files[0]}
		} else if len(files) > 1 {
			return rules.Module{Kind: rules.Ambiguous}
		}
	}
	if files := rules.Closest(from.Path, p.Files(declaredGlobal(name))); len(files) > 0 {
		return rules.Module{Kind: rules.File, Path: files[0]}
	}
	switch {
	case isPlatform(name), rules.Listed("assert fail pending vitest chai sinon", name) && isTest(from), name[0] == '$' && strings.Contains(path.Base(from.Path), ".svelte."): // a rune
		return rules.Module{Kind: rules.Standard}
	case p.Any(assignedGlobal(name)),
		strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__"), // a bundler's constant
		isScript && from.Language == "javascript" && p.Any(Pages):      // a page may load any library beside it
		return rules.Module{Kind: rules.External}
	}
	if config := nuxtConfig(p, path.Dir(from.Path)); config != "" {
		return autoImported(p, path.Dir(config), from.Path, name)
	}
	return rules.Module{}
}

func nuxtConfig(p rules.Project, dir string) string {
	return rules.Nearest(p, dir, "nuxt.config.ts", "nuxt.config.js")
}

func autoImport(name string) rules.Name { return rules.Name{Topic: "js auto import", Value: name} }

// autoImported finds a name that Nuxt imports unasked: an export of the folders that it
// scans for the server or for the app, or else one of its own.
func autoImported(p rules.Project, root, from, name string) rules.Module {
	scanned := "composables utils stores app/composables app/utils app/stores shared/utils"
	if rules.Inside(path.Join(root, "server"), from) {
		scanned = "server/utils shared/utils"
	}
	for _, file := range p.Files(autoImport(name)) {
		if folder, ok := rules.Under(root, path.Dir(file)); ok && rules.Listed(scanned, folder) {
			return rules.Module{Kind: rules.File, Path: file}
		}
	}
	return rules.Module{Kind: rules.External}
}

// isPlatform reports whether a browser, Node or a common test runner has a name that the prelude lacks.
func isPlatform(name string) bool {
	for _, family := range strings.Fields("HTML SVG CSS DOM RTC IDB WebGL GPU MIDI XPath Performance TextTrack VTT") {
		if rest, ok := strings.CutPrefix(name, family); ok && (rest == "" || rest[0] < 'a') {
			return true
		}
	}
	stem := name
	for _, suffix := range strings.Fields("Init Options Callback Constructor EventMap Entry") {
		stem = strings.TrimSuffix(stem, suffix)
	}
	return rules.Listed(platform, name) || stem != name && stem != "" && (rules.Listed(platform, stem) || rules.Listed(prelude, stem))
}

const platform = `
AbstractRange AddEventListenerOptions Animation AnimationEvent AsyncDisposable AsyncDisposableStack Attr Audio AudioBuffer AudioContext AudioNode
BeforeUnloadEvent BinaryType BlobPart BodyInit BroadcastChannel BufferEncoding BufferSource Cache CacheStorage CallableFunction CanvasGradient
CanvasImageSource CanvasRenderingContext2D CharacterData ChildNode ClassDecorator ClassDecoratorContext ClassMethodDecoratorContext Clipboard
ClipboardEvent ClipboardItem CloseEvent Comment CompositionEvent CompressionStream ConcatArray Console Crypto CryptoKey CustomElementRegistry
DataTransfer DataTransferItem DecompressionStream DeviceMotionEvent DeviceOrientationEvent Disposable DisposableStack DocumentFragment
DocumentType EventListener EventListenerObject EventListenerOrEventListenerObject ExtendableEvent FetchEvent FileList FileSystemDirectoryHandle
FileSystemFileHandle FillMode FlatArray Float16Array FontFace FormDataEntryValue FrameRequestCallback Gamepad GeneratorFunction Geolocation
GeolocationCoordinates GeolocationPosition GeolocationPositionError GlobalEventHandlers HashChangeEvent History IArguments IdleDeadline
ImageBitmap ImageData ImportMeta ImportMetaEnv InputEvent IteratorObject IteratorReturnResult IteratorYieldResult JsonWebKey Keyframe
KeyframeEffect Location MapIterator MathMLElement MediaDevices MediaError MediaQueryList MediaQueryListEvent MediaRecorder MediaSource
MediaStream MediaStreamConstraints MediaStreamTrack MessagePort MethodDecorator Mocha MutationCallback MutationRecord NamedNodeMap Navigator
NewableFunction NodeFilter NodeListOf NodeRequire Notification NotificationPermission OffscreenCanvas OmitThisParameter Option ParameterDecorator
ParentNode Path2D PermissionName PermissionState PermissionStatus PopStateEvent PromiseConstructorLike PromiseFulfilledResult PromiseRejectedResult PromiseRejectionEvent
PromiseSettledResult PropertyDecorator PropertyDescriptorMap ProxyHandler QueuingStrategy Range ReadableStreamDefaultController
ReadableStreamDefaultReader ReadableStreamReadResult RequestCache RequestCredentials RequestInfo RequestMode RequestRedirect ResponseType
Screen ScrollBehavior ScrollIntoViewOptions ScrollToOptions Selection ServiceWorker ServiceWorkerGlobalScope ServiceWorkerRegistration
SetIterator ShadowRoot SharedWorker SpeechSynthesisUtterance Storage StorageEvent StyleSheet SubmitEvent SubtleCrypto SuppressedError
TextDecoderStream TextEncoderStream TextMetrics TimeRanges TimerHandler Touch TouchList Transferable TransformStreamDefaultController
TransitionEvent TreeWalker TypedPropertyDescriptor UIEvent URLPattern Uncapitalize ValidityState ArrayIterator VoidFunction WeakKey WheelEvent
WindowProxy WritableStreamDefaultWriter XMLDocument XMLHttpRequestResponseType XMLSerializer ActiveXObject
Body React Vue Cypress Chai $ jQuery chrome browser caches cancelIdleCallback createImageBitmap devicePixelRatio dispatchEvent frames getSelection
importScripts innerHeight innerWidth matchMedia onmessage outerHeight outerWidth pageXOffset pageYOffset reportError screen scrollBy
open close stop print focus blur scroll top parent event frameElement isSecureContext crossOriginIsolated screenX screenY cookieStore
name status origin closed opener scrollTo scrollX scrollY speechSynthesis visualViewport gc fdescribe fit xdescribe xit xtest jasmine mocha spyOn specify
expectTypeOf assertType expectAsync spyOnProperty onTestFailed onTestFinished
`

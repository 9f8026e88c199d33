package manifest

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
)

func composer(text []byte, s *settings) error {
	root, err := parseJSON(text)
	for _, section := range []string{"autoload", "autoload-dev"} {
		for prefix, folders := range root.get(section).get("psr-4").members() {
			for _, folder := range folders.strings() {
				s.add("psr-4 "+prefix, "./"+folder)
			}
		}
	}
	return err
}

func pubspec(text []byte, s *settings) error {
	var spec struct{ Name string }
	err := parseYAML(text, &spec)
	s.add("name", spec.Name)
	return err
}

// csharpProject reads the namespaces that a project imports into all its files.
func csharpProject(text []byte, s *settings) error {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for {
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if element, ok := token.(xml.StartElement); ok && element.Name.Local == "Using" {
			for _, attribute := range element.Attr {
				if attribute.Name.Local == "Include" {
					s.add("global using", attribute.Value)
				}
			}
		}
	}
}

package openai

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
)

// replySchema is a reply type's JSON schema in two forms.
type replySchema struct {
	// strict is sent to the model.
	strict json.RawMessage
	// check lets the answer leave out an omitempty field, since not every server enforces what it is sent.
	check *jsonschema.Resolved
}

func schemaOf(reply any) (*replySchema, error) {
	value := reflect.ValueOf(reply)
	if value.Kind() != reflect.Pointer || value.Elem().Kind() != reflect.Struct {
		return nil, errors.New("it is not a pointer to a struct")
	}
	schema, err := jsonschema.ForType(value.Type().Elem(), nil)
	if err != nil {
		return nil, err
	}
	strict := schema.CloneSchemas()
	if err := tighten(strict); err != nil {
		return nil, err
	}
	var s replySchema
	if s.strict, err = json.Marshal(strict); err != nil {
		return nil, err
	}
	s.check, err = schema.Resolve(nil)
	return &s, err
}

// tighten meets OpenAI's strict mode, in which every field is required and no object is open.
func tighten(s *jsonschema.Schema) error {
	switch {
	case s.Items != nil:
		s.Type, s.Types = "array", nil // an empty list says all that null would
		return tighten(s.Items)
	case s.Type == "" && s.Types == nil, s.AdditionalProperties != nil && s.AdditionalProperties.Not == nil:
		return errors.New("strict mode has no maps or interfaces")
	}
	s.Required = slices.Clone(s.PropertyOrder)
	for name, field := range s.Properties {
		if err := tighten(field); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// decode fills reply if answer fits. It gives no reason if not, because the reason would quote the answer.
func (s *replySchema) decode(answer []byte, reply any) bool {
	var plain any
	return json.Unmarshal(answer, &plain) == nil && s.check.Validate(plain) == nil && json.Unmarshal(answer, reply) == nil
}

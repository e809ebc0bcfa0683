package schemas

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Each check returns nil or an error that names the field, so a Validate method is cmp.Or over its fields.

// CheckID checks an id that must be given. U+FFFD is refused because decoders put it in place of any bad byte,
// which would make two different ids equal.
func CheckID(field, id string) error {
	switch {
	case id == "":
		return Errorf(Invalid, "%s is required", field)
	case len(id) > MaxIDBytes:
		return Errorf(Invalid, "%s %s is %d bytes long; the limit is %d", field, Quote(id), len(id), MaxIDBytes)
	case strings.ContainsRune(id, 0) || strings.ContainsRune(id, utf8.RuneError):
		return Errorf(Invalid, "%s %s holds a NUL or invalid Unicode", field, Quote(id))
	}
	return nil
}

// CheckOptionalID checks an id that may be left out.
func CheckOptionalID(field, id string) error {
	if id == "" {
		return nil
	}
	return CheckID(field, id)
}

// CheckText checks text that must be given.
func CheckText(field, text string, limit int) error {
	if strings.TrimSpace(text) == "" {
		return Errorf(Invalid, "%s is required and cannot be blank", field)
	}
	return CheckSize(field, len(text), limit, "bytes")
}

// CheckSize checks a length against its limit.
func CheckSize(field string, size, limit int, unit string) error {
	if size > limit {
		return Errorf(TooLarge, "%s has %d %s; the limit is %d", field, size, unit, limit)
	}
	return nil
}

// CheckRange checks a whole number.
func CheckRange(field string, value, lowest, highest int) error {
	if value < lowest || value > highest {
		return Errorf(Invalid, "%s must be from %d to %d, not %d", field, lowest, highest, value)
	}
	return nil
}

// CheckChoice checks that value is one of the choices.
func CheckChoice[T ~string](field string, value T, choices ...T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return Errorf(Invalid, "%s must be one of %q, not %s", field, choices, Quote(string(value)))
}

// CheckList checks the length of a list and each of its items. check is given the item's own field name.
func CheckList[T any](field string, list []T, limit int, check func(field string, item T) error) error {
	err := CheckSize(field, len(list), limit, "items")
	for i := 0; i < len(list) && err == nil; i++ {
		err = check(fmt.Sprintf("%s[%d]", field, i), list[i])
	}
	return err
}

// CheckGiven checks that a list is not empty.
func CheckGiven[T any](field string, list []T) error {
	if len(list) == 0 {
		return Errorf(Invalid, "%s is required and cannot be empty", field)
	}
	return nil
}

// CheckConditions checks a scope's or a reader's conditions.
func CheckConditions(field string, conditions map[string]string) error {
	err := CheckSize(field, len(conditions), MaxNames, "items")
	for name, value := range conditions {
		err = cmp.Or(err, CheckID("a name in "+field, name), CheckID(field+"."+name, value))
	}
	return err
}

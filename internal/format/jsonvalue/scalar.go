package jsonvalue

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/tailscale/hujson"

	"github.com/orrery-ecs/orrery/internal/format/jsonc"
)

// nonFinite are the floats that JSON has no number for.
var nonFinite = map[string]float64{`"NaN"`: math.NaN(), `"Infinity"`: math.Inf(1), `"-Infinity"`: math.Inf(-1)}

func setScalar(n *hujson.Value, v reflect.Value) error {
	literal, _ := n.Value.(hujson.Literal)
	switch kind := literal.Kind(); {
	case v.Kind() == reflect.Bool:
		if kind != 't' && kind != 'f' {
			return Expected("true or false", n)
		}
		v.SetBool(kind == 't')
	case v.Kind() == reflect.String:
		text, ok := jsonc.String(n)
		if !ok {
			return Expected("a string", n)
		}
		v.SetString(text)
	case v.CanFloat() && kind == '0':
		x, err := strconv.ParseFloat(string(literal), v.Type().Bits())
		if err != nil {
			return fmt.Errorf("%s is out of range for %v", jsonc.Describe(n), v.Kind())
		}
		v.SetFloat(x)
	case v.CanFloat():
		x, ok := nonFinite[string(literal)]
		if !ok {
			return Expected("a number", n)
		}
		v.SetFloat(x)
	case v.Type() == reflect.TypeFor[time.Duration]() && kind == '"':
		span, err := time.ParseDuration(literal.String())
		if err != nil {
			return Expected(`a duration such as "1.5s"`, n)
		}
		v.SetInt(int64(span))
	case !v.CanInt() && !v.CanUint():
		return fmt.Errorf("a file cannot hold a %v", v.Type())
	case kind != '0':
		return Expected("a whole number", n)
	default:
		return setInteger(string(literal), v)
	}
	return nil
}

// setInteger reads a JSON number without passing through a float.
func setInteger(number string, v reflect.Value) error {
	digits, whole := plainDigits(number)
	if !whole {
		return fmt.Errorf("expected a whole number, found %.40s", number)
	}
	if v.CanInt() {
		if i, err := strconv.ParseInt(digits, 10, v.Type().Bits()); err == nil {
			v.SetInt(i)
			return nil
		}
	} else if u, err := strconv.ParseUint(digits, 10, v.Type().Bits()); err == nil {
		v.SetUint(u)
		return nil
	}
	return fmt.Errorf("%.40s is out of range for %v", number, v.Kind())
}

// plainDigits rewrites a JSON number without its point and exponent. Of one that is
// too large for any integer, it gives another that is too.
func plainDigits(number string) (digits string, whole bool) {
	exponent, sign := int64(0), ""
	if i := strings.IndexAny(number, "eE"); i >= 0 {
		exponent, _ = strconv.ParseInt(number[i+1:], 10, 32) // out of range, it gives the nearest
		number = number[:i]
	}
	if number[0] == '-' {
		sign, number = "-", number[1:]
	}
	before, after, _ := strings.Cut(number, ".")
	digits = strings.TrimRight(before+after, "0")
	zeros := exponent + int64(len(before)-len(digits))
	switch {
	case digits == "":
		return "0", true
	case zeros < 0:
		return "", false
	}
	return sign + digits + strings.Repeat("0", int(min(zeros, 21))), true
}

// loses reports whether literal is an integer that x does not give back.
func loses(literal []byte, x float64) bool {
	return len(literal) > 15 && !bytes.ContainsAny(literal, ".eE") && strconv.FormatFloat(x, 'f', -1, 64) != string(literal)
}

// appendFloat appends the shortest text that reads back as x.
func appendFloat(dst []byte, x float64, bits int) []byte {
	switch size := math.Abs(x); {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return append(dst, hujson.Float(x)...)
	case size != 0 && (size < 1e-6 || size >= 1e21):
		return strconv.AppendFloat(dst, x, 'e', -1, bits)
	}
	return strconv.AppendFloat(dst, x, 'f', -1, bits)
}

package main

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/json"
	"strconv"
	"time"
)

type options struct {
	ID     int                           `json:"mfr_id_field_num"`
	Time   int                           `json:"timestamp_field_num"`
	Layout string                        `json:"timestamp_format"`
	Fields []struct{ Name, Type string } `json:"field_metadata"`
}

type report struct {
	Time    time.Time      `json:"device_datetime"`
	Payload map[string]any `json:"payload"`
	ID      string         `json:"device_id"`
	Raw     string         `json:"raw_data"`
	Seq     int            `json:"seq"`
}

func read(text, kind string) any {
	switch kind {
	case "integer":
		return must(strconv.ParseInt(text, 10, 64))
	case "float":
		return must(strconv.ParseFloat(text, 64))
	case "boolean":
		return must(strconv.ParseBool(text))
	}
	return text
}

func load(source string, out *bufio.Writer) func([]byte) {
	var translator struct{ Options options }
	check(json.Unmarshal([]byte(source), &translator))
	format := translator.Options
	// One reader serves every record, since a new one allocates a buffer.
	var pending bytes.Buffer
	reader := csv.NewReader(&pending)
	return func(message []byte) {
		pending.Write(message)
		pending.WriteByte('\n')
		record := must(reader.Read())
		payload := map[string]any{}
		for at, field := range format.Fields {
			if field.Name != "SKIPME" {
				payload[field.Name] = read(record[at], field.Type)
			}
		}
		when := must(time.Parse(format.Layout, record[format.Time]))
		out.Write(must(json.Marshal(report{when, payload, record[format.ID], string(message), 0})))
	}
}

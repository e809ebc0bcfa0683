# These give equal results for equal inputs. workflowcheck follows them into caches and the garbage collector.
decls:
  encoding/json.Marshal: false
  encoding/json.Unmarshal: false
  (*encoding/json.Decoder).Decode: false
  crypto/sha256.Sum256: false
  runtime.mallocgc: false

package batch

import (
	"fmt"
	"sync"
)

const mostWarnings = 100

// warningLog passes on each warning once, however many jobs earn it. It is safe for concurrent use.
type warningLog struct {
	mutex sync.Mutex
	tell  func(warning string)
	told  map[string]bool
}

// tellTo starts afresh. With nil, warnings are dropped.
func (l *warningLog) tellTo(tell func(warning string)) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.tell, l.told = tell, map[string]bool{}
}

func (l *warningLog) add(warning string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.tell == nil || l.told[warning] || len(l.told) > mostWarnings {
		return
	}
	l.told[warning] = true
	if len(l.told) > mostWarnings {
		warning = fmt.Sprintf("further warnings are not shown: the limit is %d", mostWarnings)
	}
	l.tell(warning)
}

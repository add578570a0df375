package config

import (
	"fmt"
	"testing"
)

func TestCacheKeepsWhatIsWantedAgainAndLetsGoOfTheRest(t *testing.T) {
	t.Parallel()
	const files, perGeneration = 40, 4
	var cache Cache
	large := make([]byte, generationBytes/perGeneration)
	shared, once := cache.share("shared.tf", nil, nil, forReuse), cache.share("once.tf", nil, nil, forReuse)
	for at := range files {
		cache.share(fmt.Sprintf("%d.tf", at), large, nil, forReuse)
		cache.share("shared.tf", nil, nil, forReuse)
	}
	holds := func(file *parsedFile) bool { return cache.kept.files[file] || cache.older.files[file] }
	if !holds(shared) || holds(once) {
		t.Errorf("holds the shared file: %t, and the one that was wanted once: %t", holds(shared), holds(once))
	}
	if held := cache.kept.bytes + cache.older.bytes; held > 2*generationBytes {
		t.Errorf("holds %d bytes", held)
	}
}

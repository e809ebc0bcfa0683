package secrets

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	hex     = "0123456789abcdef"
	capital = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	base62  = capital + "abcdefghijklmnopqrstuvwxyz0123456789"
)

// random makes the body of a fake credential, so that none is written in this file.
func random(alphabet string, n int) string {
	source := rand.New(rand.NewPCG(1, uint64(n)))
	body := make([]byte, n)
	for i := range body {
		body[i] = alphabet[source.IntN(len(alphabet))]
	}
	return string(body)
}

var (
	githubToken = "ghp_" + random(base62, 36)
	keyStart    = "-----BEGIN RSA " + "PRIVATE KEY-----\n" + strings.Repeat(random(base62, 64)+"\n", 24) + random(base62, 64)
)

func TestMasksTokensWhereverTheyStand(t *testing.T) {
	for _, c := range []struct{ kind, secret string }{
		{"github-pat", githubToken},
		{"gitlab-pat", "glpat-" + random(base62, 26)},
		{"aws-access-token", "AKIA" + random(capital, 16)},
		{"gcp-api-key", "AIza" + random(base62, 35)},
		{"anthropic-api-key", "sk-ant-" + "api03-" + random(base62, 93) + "AA"},
		{"openai-api-key", "sk-proj-" + random(base62, 74) + "T3Blb" + "kFJ" + random(base62, 74)},
		{"api-key", "sk-" + random(base62, 48)},
		{"api-key", "gsk_" + random(base62, 52)},
		{"api-key", "GOCSPX-" + random(base62, 28)},
		{"telegram-bot-token", random(hex[:10], 9) + ":AA" + random(base62, 33)},
		{"stripe-access-token", "sk_" + "live_" + random(base62, 24)},
		{"slack-bot-token", "xoxb-" + random(hex[:10], 12) + "-" + random(hex[:10], 13) + "-" + random(base62, 24)},
		{"jwt", "eyJ" + random(base62, 30) + ".eyJ" + random(base62, 3000) + "." + random(base62, 43)},
		{"private-key", keyStart + "\n-----END RSA " + "PRIVATE KEY-----"},
		{"private-key", keyStart},
	} {
		for _, frame := range []string{"%s", "Use %s. We ship on Fridays.", "İ (%s), then", `{"value":"%s"}`, "密钥是%s。", "token=%s&x=1"} {
			masked := Mask(fmt.Sprintf(frame, c.secret))
			assert.Equal(t, fmt.Sprintf(frame, "[secret:"+c.kind+"]"), masked)
			assert.Equal(t, masked, Mask(masked))
		}
	}
}

func TestMasksValuesByTheirContext(t *testing.T) {
	for _, c := range []struct{ kind, frame, secret string }{
		{"url-password", "postgres://app:%s@db.example.com:5432/shop", "hunter" + "2"},
		{"url-password", "redis://:%s@[::1]:6379 and ana@example.com", "p@ss" + ":w0rd#!"},
		{"github-pat", "https://%s@example.com/repo.git", githubToken},
		{"curl-password", "curl -X POST \\\n  -u ana:%s https://example.com", "tiger" + "lily"},
		{"authorization", "Authorization: Bearer %s", random(base62, 32)},
		{"authorization", `{"Authorization": "Basic %s"}`, random(base62, 30) + "=="},
		{"datadog-access-token", "datadog_key = '%s'", random(hex, 40)},
		{genericID, "My API key is %s.", random(base62, 32)},
		{genericID, "AWS_SECRET_ACCESS_KEY=%s\nREGION=eu", random(base62, 20) + "/" + random(base62, 19)},
		{genericID, "here is my api key %s, thanks", random(base62, 32)},
		{genericID, "the token for staging %s", random(base62, 30)},
		{genericID, "API key:\n%s", random(hex, 32)},
		{genericID, "The token for staging is “%s”.", random(base62, 30)},
		{"password", `{\"password\": \"%s\"}`, random(base62, 20)},
		{"password", "DB_PASSWORD='%s'", "p@ss;W0rd" + "!"},
		{"password", "Server=db;Password=%s;Port=1433", "Str0ng" + "!x"},
		{"password", "Password: %s\nSee you!", "Summer" + "2024!"},
		{"password", "mysql -u root -p%s shop", random(base62, 10)},
		{"password", "docker login --password %s", random(base62, 10)},
		{"password", "The password for the admin account is %s.", "Gh7$" + "kkP2q"},
		{"password", "I changed my password to %s yesterday", "Gh7$" + "kkP2q"},
		{"password", "Log in as ana with password %s", "AB12-" + "CD34-EF56"},
		{"password", "Password：%s，请不要告诉别人。", "Gh7$" + "kkP2q"},
		{"url-signature", "https://example.com/a?sv=2022&sig=%s&sp=r", random(base62, 43) + "%3D"},
		{"cookie", "Cookie: theme=dark; sessionid=%s; lang=en", random(base62, 32)},
	} {
		masked := Mask(fmt.Sprintf(c.frame, c.secret))
		assert.Equal(t, fmt.Sprintf(c.frame, "[secret:"+c.kind+"]"), masked)
		assert.Equal(t, masked, Mask(masked))
	}
}

func TestMasksAnAWSSecretBesideItsID(t *testing.T) {
	assert.Equal(t, "[secret:aws-access-token],[secret:aws-secret-key]", Mask("AKIA"+random(capital, 16)+","+random(base62, 40)))
}

func TestMasksAValueByItsName(t *testing.T) {
	value := random(base62, 20)
	assert.Equal(t, "[secret:generic-api-key]", MaskValue("api key", value))
	assert.Equal(t, value, MaskValue("tracking number", value))
}

func TestLeavesOrdinaryTextWhole(t *testing.T) {
	for _, text := range []string{
		"", "The secret is patience, and the key is consistency.", "I compared Dropbox, synchronisation was slow.",
		"Booking ZFA04Y, card credit_card_7815826, order 112-8834021-5567410",
		"The key commit, " + random(hex, 40) + ", broke Sourcegraph " + random(hex, 40),
		"cache key: " + random(hex, 32), "IDEMPOTENCY_KEY=" + random(base62, 24), "sha256:" + random(hex, 64),
		"discord channel: " + random(hex[:10], 18), "id 3f2b8c1e-9a4d-4e7b-b1c6-5d8e2f7a9c03",
		"token = oauth2client.fetch_v2(user)", "api_key = os.environ['API_KEY']", "password: process.env.AUTH0_PASSWORD",
		"Authorization: Bearer YOUR_ACCESS_TOKEN_123", "postgres://user:password@localhost/db", "amqp://app:${MQ_PASS}@mq",
		"http://localhost:8080/@ana", "https://example.com:8443?to=ana@example.com", "ssh://git@example.com:22/repo", "[secret:1password-secret-key]",
		"The wifi password is otter-lamp-9.", "Password: required", "password: Optional[str] = None", "password = get_password(user1)",
		"PWD=/home/ana/app2", "The password expires 2026-03-02T10:00:00Z", "password reset: https://example.com/r/81", "boarding pass: ZFA04Y-2024",
		"password=self.password2", "Hash the password (SHA-256) first", "the password is bcrypt-hashed", `{"password": "your_password"}`,
		"next page token " + random(base62, 30), "hf_hub_download_with_retries_v2(repo)", "mysql -h db1.example.com -P33060 -p shop_2024",
		"Forgot password: ana@example.com", "Send the password to ana2@example.com", "Send the password to Ana at Desk#4412",
		"I forgot the password to my iPhone15Pro again", "I changed my password 03/04/2024.", "reset password SEC-4412 is Tom's",
		"The password for the wifi is WPA2-Personal", "Password: 12-character minimum", "Password: [REDACTED]", "Password: **required**",
		"Password：至少8个字符，包含数字。", "user.password = newPassword2;", "password: req.body?.password", "password: &String,",
		"if password===confirm2 {", "$password = $_POST['password'];", "$password = $request->password;", "password=%(password)s",
		"password: !secret wifi", `'password' => 'required|min:8'`, "mustChangePassword=true&user=ana", "TESTS_PASS=120/125",
		"PWD=C:/Users/ana2", "pwd src/app2/Main.java", "docker run --name mysql -p3306:3306 mysql:8", "docker://nginx:1.25@sha256:" + random(hex, 64),
		"curl example.com && docker run -u 1000:1000 app", "curl it, then date -u +%H:%M:%S", "http://localhost:3000,ana@example.com",
		"The token 0x" + random(hex, 40) + " trades at 1.00",
		"data:image/png;base64," + random(base62+"+/", 1<<16),
	} {
		assert.Equal(t, text, Mask(text))
	}
}

func TestMasksEveryTokenOfALongText(t *testing.T) {
	for _, gap := range []string{",", " and ", strings.Repeat(" filler", 500) + " "} {
		assert.Equal(t, strings.Repeat("[secret:github-pat]"+gap, 100), Mask(strings.Repeat(githubToken+gap, 100)))
	}
}

// A new release of gitleaks may rename a rule, or change the pieces that adapt looks for.
func TestRulesFitThisGitleaks(t *testing.T) {
	var ids []string
	labelled, inProse := 0, 0
	for _, r := range loadRules().rules {
		require.NotPanics(t, func() { r.pattern() }, r.ID)
		require.NotEmpty(t, r.Keywords, r.ID)
		for _, list := range r.Allowlists {
			require.NotPanics(t, func() { list.allows("", "") }, r.ID)
		}
		ids = append(ids, r.ID)
		if r.labelled {
			labelled++
		}
		inProse += strings.Count(r.Regex, endInProse)
	}
	assert.Greater(t, labelled, 50)
	assert.Greater(t, inProse, 100)
	for id := range amendments {
		assert.Contains(t, ids, id)
	}
}

func FuzzMask(f *testing.F) {
	for _, text := range []string{githubToken, "a://b:c1d2e3f4@e curl -u a:bcdefgh1", "secret: " + random(base62, 20), keyStart[:120]} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		masked := Mask(text + " " + githubToken)
		require.NotContains(t, masked, githubToken)
		require.Equal(t, masked, Mask(masked))
	})
}

func BenchmarkMask(b *testing.B) {
	mebibyte := func(s string) string { return strings.Repeat(s, 1<<20/len(s)) }
	var keywords strings.Builder
	for _, r := range loadRules().rules {
		keywords.WriteString(strings.Join(r.Keywords, ""))
	}
	for name, text := range map[string]string{
		"chat":           "They say the key to a good launch is to ask early, so I asked Vera about the tickets.",
		"chat with ids":  "They moved booking ZFA04Y-2024 to flight HAT136, so I asked ana@example.com about the key.",
		"one token":      "The deploy token is " + githubToken + ". We ship on Fridays.",
		"1 MiB base64":   random(base62+"+/", 1<<20),
		"1 MiB tokens":   mebibyte(githubToken + " "),
		"1 MiB keywords": mebibyte(keywords.String()),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Mask(text)
			}
		})
	}
}

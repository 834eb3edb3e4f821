// The npm package oidc-provider with one client, and its own pages for signing in.
// Usage: node oidc_provider.cjs PORT CALLBACK_URL, with NODE_PATH naming where the package is.
const [port, callback] = process.argv.slice(2);

import(require.resolve("oidc-provider")).then(({ default: Provider }) => {
  const provider = new Provider(`http://127.0.0.1:${port}`, {
    clients: [{ client_id: "quizbank", client_secret: "secret", redirect_uris: [callback] }],
    claims: { email: ["email", "email_verified"], profile: ["name"] },
    pkce: { required: () => true },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, name: "Asha Rao", email: `${sub}@example.org`, email_verified: true }),
    }),
  });
  provider.listen(port, "127.0.0.1", () => console.log("listening"));
});

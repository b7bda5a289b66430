// call makes a request to the server's API. It throws an Error that can be shown.
export async function call(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (response.ok) return response;
  const refusal = await response.json().catch(() => null);
  throw new Error(sentence(refusal?.error?.message ?? `the server answered ${response.status}`));
}

export const get = async (path) => (await call(path)).json();

export const sentence = (message) => `${message[0].toUpperCase()}${message.slice(1)}.`;

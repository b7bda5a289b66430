-- What TestNeovim does in the editor. It prints only on a failure.

local patience = 60000

local function expect(what, got, want)
  assert(vim.deep_equal(got, want), what .. ": got " .. vim.inspect(got) .. ", want " .. vim.inspect(want))
end

local function await(what, test)
  assert(vim.wait(patience, test, 10), "waited in vain for " .. what)
end

local function clients()
  return (vim.lsp.get_clients or function() return vim.lsp.buf_get_clients(0) end)({ bufnr = 0 })
end

local function open(name)
  vim.cmd("silent edit " .. vim.fn.fnameescape(name))
end

-- Returns the line and the byte column of some text in the buffer, both from 0.
local function find(text)
  for i, line in ipairs(vim.api.nvim_buf_get_lines(0, 0, -1, true)) do
    local column = line:find(text, 1, true)
    if column then return i - 1, column - 1 end
  end
  error("the buffer has no " .. text)
end

local function replace(old, new)
  local line, column = find(old)
  vim.api.nvim_buf_set_text(0, line, column, line, column + #old, { new })
end

-- Sends a request with the cursor at the end of some text.
local function request(method, text, more)
  local line, column = find(text)
  vim.api.nvim_win_set_cursor(0, { line + 1, column + #text })
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local _, response = next(assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, patience)))
  return assert(response and response.result, method .. " gave " .. vim.inspect(response))
end

local function expect_error_at(text, message)
  await("an error at " .. text, function() return #vim.diagnostic.get(0) > 0 end)
  local found, line, column = vim.diagnostic.get(0), find(text)
  expect("the error's place", { #found, found[1].lnum, found[1].col, found[1].end_col }, { 1, line, column, column + #text })
  assert(found[1].message:find(message, 1, true), found[1].message)
end

local function expect_no_errors()
  await("the errors to go", function() return #vim.diagnostic.get(0) == 0 end)
end

vim.o.hidden = true
open("elsewhere.json")
expect("the servers outside a pack", #clients(), 0)

open("my game, é/cards.json")
await("the server", function()
  local _, client = next(clients())
  return client and client.initialized
end)

replace([["hurt(you.Opponent(), 2)"]], [["g.Log( \"🔥 é\" ); hurt(you.Oponent(), 2)"]])
expect_error_at("Oponent", "Oponent")

local completions = request("completion", "hurt(you.Opo")
local first = (completions.items or completions)[1]
expect("the first completion", first.label, "Opponent")
vim.lsp.util.apply_text_edits({ first.textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
find("hurt(you.Opponent(), 2)")
expect_no_errors()

local edits = request("formatting", "hurt(", { options = { tabSize = 8, insertSpaces = false } })
vim.lsp.util.apply_text_edits(edits, vim.api.nvim_get_current_buf(), "utf-16")
local line = find("🔥")
expect("the formatted body", vim.api.nvim_buf_get_lines(0, line - 1, line + 3, true), {
  '    "effect": [',
  [[      "g.Log(\"🔥 é\")",]],
  [[      "hurt(you.Opponent(), 2)"]],
  "    ]",
})

local definition = request("definition", [["hur]])
definition = definition[1] or definition
open(vim.uri_to_fname(definition.uri))
expect("the definition", { definition.range.start.line, definition.range.start.character }, { find("hurt(p Player") })

replace("Life", "Lyfe")
expect_error_at("Lyfe", "Lyfe")
replace("Lyfe", "Life")
expect_no_errors()

vim.lsp.util.apply_workspace_edit(request("rename", "func hur", { newName = "wound" }), "utf-16")
find("func wound(")
open("my game, é/rules.json")
find("wound(you, 2)")

vim.cmd("silent wall")
vim.cmd("qall")

"use strict";

// start loads and runs the program, and says on the page how it ended. It is the only
// global name here. manifest is the struct of that name in site.go.
async function start(manifest) {
	const element = (id) => document.getElementById(id);
	const stderrLimit = 64 * 1024;
	let stderr = "";
	let ended = false;

	function show(headline, reason) {
		element("headline").textContent = headline;
		element("reason").textContent = reason;
		element("stderr").textContent = stderr.trimEnd();
		element("dismiss").hidden = ended;
		element("loading").hidden = true;
		element("message").hidden = false;
		document.exitPointerLock?.();
		if (document.fullscreenElement) document.exitFullscreen();
	}

	// end keeps the first cause, since later errors only follow from it.
	function end(headline, reason) {
		if (ended) return;
		ended = true;
		show(headline, reason);
	}

	function hasWebGL2() {
		const gl = document.createElement("canvas").getContext("webgl2");
		gl?.getExtension("WEBGL_lose_context")?.loseContext();
		return Boolean(gl);
	}

	// A host may serve the page as /game, with no slash; the program is then in /game/.
	function addresses() {
		const beside = new URL(manifest.file, location.href);
		if (/(\/|\.html?)$/.test(location.pathname)) return [beside];
		return [new URL(manifest.file, location.origin + location.pathname + "/"), beside];
	}

	// peek returns the first bytes of a stream, and a stream that still has them.
	async function peek(stream, count) {
		const [ahead, whole] = stream.tee();
		const reader = ahead.getReader();
		const head = [];
		while (head.length < count) {
			const { done, value } = await reader.read();
			if (done) break;
			head.push(...value.subarray(0, count - head.length));
		}
		reader.cancel().catch(() => {});
		return [String.fromCharCode(...head), whole];
	}

	// unpacked goes by the bytes: the headers do not tell whether a host has had the
	// browser unpack the file already.
	async function unpacked(body) {
		const [head, stream] = await peek(body, 4);
		if (head === "\0asm") return stream;
		if (!head.startsWith("\x1f\x8b")) throw new Error("the server sent something that is not the program");
		return unpacked(stream.pipeThrough(new DecompressionStream("gzip")));
	}

	async function download(address) {
		const response = await fetch(address);
		if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
		const reader = (await unpacked(response.body)).getReader();
		const wasm = new Uint8Array(manifest.size);
		let size = 0;
		const next = () => reader.read().catch(() => Promise.reject(new Error("the download is cut short or damaged")));
		for (let part = await next(); !part.done; part = await next()) {
			if (size + part.value.length <= wasm.length) wasm.set(part.value, size);
			size += part.value.length;
			element("progress").value = size / manifest.size;
		}
		if (size !== manifest.size) throw new Error(`it has ${size} bytes, not ${manifest.size}: it is cut short, or of another build than this page`);
		return wasm;
	}

	async function load() {
		if (location.protocol === "file:") throw new Error("A browser loads it only from a web server, not from a file. Serve this folder.");
		const failures = [];
		for (const address of addresses()) {
			try {
				return await download(address);
			} catch (error) {
				failures.push(`${address.pathname}: ${error.message}`);
			}
		}
		throw new Error(failures.join("; "));
	}

	// A world survives a panic in a system, and logs it with that code. The page tells of the first.
	let toldOfPanic = false;
	function noticePanic(text) {
		if (toldOfPanic || !/\bcode\W+panic\b/.test(text)) return;
		toldOfPanic = true;
		setTimeout(() => ended || show("Part of the program has panicked", "The rest is still running."));
	}

	// Go writes its output, a panic's too, through this function of wasm_exec.js.
	function keepStderr() {
		const write = fs.writeSync;
		const decoder = new TextDecoder();
		fs.writeSync = (fd, bytes) => {
			if (fd === 2) {
				const text = decoder.decode(bytes, { stream: true });
				stderr += text;
				if (stderr.length > 2 * stderrLimit) stderr = "…" + stderr.slice(-stderrLimit);
				noticePanic(text);
			}
			return write.call(fs, fd, bytes);
		};
	}

	function exited(code) {
		if (code === 0) {
			stderr = "";
			end("The program has ended", "");
		} else if (code === 2 && /^(panic|fatal error): /m.test(stderr)) {
			end("The program has crashed", "It panicked, and ended with exit code 2.");
		} else {
			end("The program has failed", `It ended with exit code ${code}.`);
		}
	}

	element("again").onclick = () => location.reload();
	element("dismiss").onclick = () => {
		element("message").hidden = true;
		element("orrery").focus();
	};
	if (!globalThis.WebAssembly || !globalThis.DecompressionStream) {
		return end("This browser cannot run the program", "It needs WebAssembly and DecompressionStream. Try a newer browser.");
	}
	if (!hasWebGL2()) {
		return end("This program needs WebGL 2", "This browser lacks it, or has it turned off. Turn on graphics acceleration, or try another browser.");
	}

	const go = new Go();
	go.argv = manifest.argv;
	go.exit = exited;
	let instance;
	try {
		({ instance } = await WebAssembly.instantiate(await load(), go.importObject));
	} catch (error) {
		return end("The program could not be loaded", error.message);
	}

	// The browser's own limits, such as the depth of the stack, end Go without an exit.
	const crashed = (error) => end("The program has crashed", String(error));
	const cameThroughGo = (error) => error instanceof WebAssembly.RuntimeError || /wasm-function/.test(error?.stack);
	addEventListener("error", ({ error }) => cameThroughGo(error) && crashed(error));
	addEventListener("unhandledrejection", ({ reason }) => cameThroughGo(reason) && crashed(reason));
	keepStderr();
	element("orrery").focus();
	// The bar stays until the program first yields, which is when it has drawn.
	const running = go.run(instance).catch(crashed);
	element("loading").hidden = true;
	await running;
}

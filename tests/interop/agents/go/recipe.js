export const install = [["go", "mod", "download"]];
export const sources = "auth";
// -trimpath lets every copy of this folder share Go's build cache.
export const build = [["sh", "-c", 'go build -trimpath -buildvcs=false -tags "$([ -d auth ] && echo guard)" -o agent']];
export const run = ["./agent"];
export const cards = ["go", "run", "-trimpath", "-buildvcs=false", "./cards"];

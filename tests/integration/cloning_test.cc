// What passes between a page and its workers and frames, and what must not.
#include "tests/integration/browser_test.h"

namespace bulkhead::testing {

class CloningTest : public BrowserTest {
 protected:
  // `ask(code, ...)` posts the rest to a worker, whose answer is the value of that code.
  std::string Run(const std::string& body) {
    return Evaluate(R"(const ask = (code, ...message) => new Promise(done => {
      const worker = new Worker('data:,onmessage = async ({data}) => postMessage(await (' + code + '))');
      worker.onmessage = event => done(event.data);
      worker.postMessage(...message);
    });)" + body);
  }
};

TEST_F(CloningTest, ImageDataFilesAndGeometryAreCopied) {
  EXPECT_EQ(Run(R"(const image = new ImageData(Uint8ClampedArray.of(1, 2, 3, 4), 1), transfer = new DataTransfer;
    transfer.items.add(new File(['abc'], 'a.txt'));
    const [pixels, files, point, matrix] = await ask('data', [image, transfer.files, new DOMPoint(1, 2), new DOMMatrix().scale(3)], [image.data.buffer]);
    return [pixels.data, image.data.length, files[0].name, await files[0].text(), point.y, matrix.d].join())"),
            "1,2,3,4,0,a.txt,abc,2,3");
}

TEST_F(CloningTest, AnImageBitmapIsMadeInAWorkerAndDrawnInThePage) {
  EXPECT_EQ(
      Run(R"(const canvas = Object.assign(document.createElement('canvas'), {width: 2, height: 2}), context = canvas.getContext('2d');
    context.fillStyle = 'red';
    context.fillRect(1, 0, 1, 1);
    const blob = await new Promise(done => canvas.toBlob(done));
    const bitmap = await ask('createImageBitmap(data, 1, 0, 1, 2, {imageOrientation: "flipY", resizeWidth: 2, resizeQuality: "pixelated"})', blob);
    context.clearRect(0, 0, 2, 2);
    context.drawImage(bitmap, 0, -1);
    const result = [bitmap.width, bitmap.height, context.getImageData(0, 0, 1, 2).data];
    structuredClone(bitmap, {transfer: [bitmap]});
    for (const source of [bitmap, new Blob(['no image'])]) result.push(await createImageBitmap(source).catch(e => e.name));
    return result.join())"),
      "2,4,0,0,0,0,255,0,0,255,InvalidStateError,InvalidStateError");
}

TEST_F(CloningTest, ADataWorkerIsNotOnItsDocumentsChannels) {
  EXPECT_EQ(Run(R"(const heard = new Promise(done => new BroadcastChannel('c').onmessage = event => done(event.data));
    await ask('new BroadcastChannel("c").postMessage("worker")', 0);
    new BroadcastChannel('c').postMessage('page');
    return heard)"),
            "page");
}

TEST_F(CloningTest, ADataModuleImportsAsItsOwnerUntilItRuns) {
  server_.Route("/a.js", HttpReply("fetch(import.meta.url).then(r => r.type, e => e.name).then(postMessage)",
                                   {"Content-Type: text/javascript"}));
  EXPECT_EQ(Run(R"(const worker = new Worker(`data:text/javascript,import '${origin}/a.js'`, {type: 'module'});
    return (await new Promise(done => worker.onmessage = worker.onerror = done)).data)"),
            "TypeError");
}

TEST_F(CloningTest, AWindowsTransferListMustBeASequence) {
  EXPECT_EQ(Run("postMessage(1, '*', {length: 0})"), "threw TypeError");
}

TEST_F(CloningTest, AWorkerHasAnimationFrames) {
  EXPECT_EQ(Run("return await ask('new Promise(done => requestAnimationFrame(done))', 0) > 0"), "true");
}

TEST_F(CloningTest, AFrameOfOneOriginSharesStorageAndCookiesAtOnce) {
  EXPECT_EQ(Run(R"(const frame = document.documentElement.appendChild(document.createElement('iframe')).contentWindow;
    const seen = [];
    for (const name of ['localStorage', 'sessionStorage']) {
      frame[name].a = 1;
      window[name].a += 2;
      frame[name].a += 3;
      seen.push(window[name].a);
    }
    await new Promise(done => onstorage = event => event.storageArea == sessionStorage && event.newValue == '123' && done());
    frame.document.cookie = 'c=1';
    return [seen, localStorage.a, frame.localStorage.a, document.cookie].join())"),
            "123,123,123,123,c=1");
}

}  // namespace bulkhead::testing

#include "tests/integration/browser_test.h"

namespace bulkhead::testing {

class AnimationTest : public BrowserTest {
 protected:
  // Runs `body` on virtual time, with a <div> called `box` that `css` styles. It ends only when the page is idle.
  std::string Run(const std::string& css, const std::string& body) {
    const std::string program = folder_.PathOf("animate.js");
    std::ignore =
        WriteFileAtomically(program, "document.body.innerHTML = `<style>" + css + R"(</style><div id=box></div>`;
      const log = console.log, value = (name, pseudo) => getComputedStyle(box, pseudo)[name];
      const frame = () => new Promise(requestAnimationFrame), wait = ms => new Promise(r => setTimeout(r, ms));
      const hear = (...types) => types.forEach(type => addEventListener(type, e =>
          log(e.type, (e.animationName ?? e.propertyName) + e.pseudoElement, e.elapsedTime)));
      const at = (time, name) => (document.getAnimations().forEach(a => a.currentTime = time), value(name));
      (async () => {)" + body + "})()");
    const Outcome outcome = RunBrowser({"--virtual-time-budget=600000", program});
    return outcome.out + outcome.err;
  }
};

TEST_F(AnimationTest, ATransitionMovesAndFiresItsEventsWithNobodyLooking) {
  EXPECT_EQ(Run("div { width: 0; transition: width 1s 0.5s linear }", R"(
                 hear('transitionrun', 'transitionstart', 'transitionend');
                 await frame(); await frame();
                 box.style.cssText = 'width: 100px; height: 9px';
                 await wait(1000);
                 log(Math.abs(parseFloat(value('width')) - 50) < 4, value('height'));)"),
            "transitionrun width 0\ntransitionstart width 0\ntrue 9px\ntransitionend width 1\n");
}

TEST_F(AnimationTest, ATransitionThatIsSentBackIsShorter) {
  EXPECT_EQ(Run("div { transition: 1s linear }", R"(
                 hear('transitioncancel', 'transitionend');
                 value('opacity'); box.style.opacity = 0;
                 await box.getAnimations()[0].ready;
                 log(at(250, 'opacity'));
                 box.style.opacity = 1;
                 const [back] = box.getAnimations();
                 log(back.constructor.name, back.transitionProperty, value('opacity'));)"),
            "0.75\nCSSTransition opacity 0.75\ntransitioncancel opacity 0.25\ntransitionend opacity 0.25\n");
}

TEST_F(AnimationTest, NoTransitionStartsFromNothingOrFollowsAnInheritedOne) {
  EXPECT_EQ(Run("div, b { transition: 1s }", R"(
                 box.innerHTML = '<b></b>'; box.style.opacity = 0; hear('transitionend');
                 log(document.getAnimations().length);
                 box.style.color = 'red'; box.style.position = 'relative'; box.style.height = '5px';
                 await wait(500); value('color');)"),
            "0\ntransitionend color 1\n");
}

TEST_F(AnimationTest, KeyframesTakeMissingValuesFromTheStyleAndHaveTheirOwnEasing) {
  EXPECT_EQ(Run(R"(@keyframes a { 50% { margin-left: 2em; color: var(--c); animation-timing-function: steps(1) } }
                   div { margin-left: 10px; --c: blue; animation: a 1s linear paused })",
                "log(at(250, 'marginLeft'), at(250, 'color'), at(990, 'marginLeft'), at(1000, 'marginLeft'))"),
            "21px rgb(0, 0, 128) 32px 10px\n");
}

TEST_F(AnimationTest, CssAnimationsRepeatFillAndFireTheirEvents) {
  EXPECT_EQ(Run(R"(@keyframes fade { to { opacity: 0 } }
                   div::after { content: ''; animation: fade 1s 3 alternate forwards })",
                R"(hear('animationstart', 'animationiteration', 'animationend');
                   await wait(4000); log(value('opacity', '::after'));)"),
            "animationstart fade::after 0\nanimationiteration fade::after 1\nanimationiteration fade::after 2\n"
            "animationend fade::after 3\n0\n");
}

TEST_F(AnimationTest, WhatIsNoLongerRenderedIsCanceledAndStartsAfresh) {
  EXPECT_EQ(Run("@keyframes a { to { opacity: 0 } } div { animation: a 9s }", R"(
                 for (const type of ['start', 'cancel']) box['onanimation' + type] = () => log(type);
                 await wait(100); document.body.style.display = 'none';
                 await wait(100); document.body.style.display = '';
                 await wait(100); box.remove();)"),
            "start\ncancel\nstart\ncancel\n");
}

TEST_F(AnimationTest, AnEndlessAnimationLetsThePageSleep) {
  EXPECT_EQ(Run("@keyframes spin { to { rotate: 1turn } } div { animation: spin 1s linear infinite }",
                "await wait(100); log(at(5250, 'rotate'))"),
            "90deg\n");
}

TEST_F(AnimationTest, ScriptPlaysPausesReversesAndFinishes) {
  EXPECT_EQ(Run("", R"(
                 const a = box.animate({opacity: [0, 1], marginTop: ['0px', '40px', '0px']}, {duration: 1000, id: 'x'});
                 a.onfinish = e => log(e.type, e.currentTime);
                 log(a.id, a.playState, a.pending, value('opacity'));
                 await a.ready; a.pause();
                 log(at(250, 'marginTop'), a.playState, a.effect.getComputedTiming().progress);
                 a.reverse();
                 log((await a.finished).playState, a.currentTime, value('opacity'));)"),
            "x running true 0\n20px paused 0.25\nfinished 0 1\nfinish 0\n");
}

TEST_F(AnimationTest, CancelRejectsAndBadArgumentsThrow) {
  EXPECT_EQ(Run("", R"(
                 for (const [keyframes, timing] of [[[{offset: 1}, {offset: 0}]], [null, -1], [null, {easing: 'x'}]])
                   try { box.animate(keyframes, timing) } catch (error) { log(error.name) }
                 const a = box.animate([], {duration: 1, iterations: Infinity}), finished = a.finished;
                 try { a.finish() } catch (error) { log(error.name) }
                 a.cancel();
                 await finished.catch(error => log(error.name, a.playState, a.currentTime));)"),
            "TypeError\nTypeError\nTypeError\nInvalidStateError\nAbortError idle null\n");
}

TEST_F(AnimationTest, AFinishedAnimationIsReplacedByTheNextOrCommitted) {
  EXPECT_EQ(Run("", R"(
                 const [a, b] = [0.25, 0.5].map(opacity => box.animate({opacity}, {duration: 50, fill: 'forwards'}));
                 await wait(200);
                 log(a.replaceState, b.replaceState, box.getAnimations().length);
                 b.commitStyles(); b.cancel();
                 log(box.style.cssText);)"),
            "removed active 1\nopacity: 0.5;\n");
}

TEST_F(AnimationTest, EachKindOfValueIsMixedInItsOwnWay) {
  EXPECT_EQ(
      Run("div { width: 100px; height: 10px }", R"(
                 for (const [name, from, to, easing = 'linear'] of [
                     ['transform', 'translateX(-100%) rotate(0)', 'translateX(0) rotate(360deg)'],
                     ['transform', 'scale(3)', 'translate(10px)'], ['filter', 'none', 'blur(4px) invert(1)'],
                     ['boxShadow', 'none', '2px 2px red'], ['backgroundColor', 'transparent', 'red'],
                     ['clipPath', 'inset(0)', 'inset(10px)'], ['visibility', 'hidden', 'visible'],
                     ['gridTemplateRows', '0fr 2px', '1fr 4px'], ['borderImageWidth', '2', '4'],
                     ['flexGrow', '1', '9', 'linear(0, -1, 1)'],
                     ['textAlign', 'left', 'right'], ['paddingLeft', '0px', '9px', 'linear(0, -1, 1)']]) {
                   const a = box.animate({[name]: [from, to]}, {duration: 2, easing});
                   log(at(1, name)); a.cancel();
                 })"),
      "matrix(-1, 0, 0, -1, -50, 0)\nmatrix(2, 0, 0, 2, 5, 0)\nblur(2px) invert(0.5)\n"
      "rgba(255, 0, 0, 0.5) 1px 1px 0px 0px\nrgba(255, 0, 0, 0.5)\ninset(5px)\nvisible\n0.5fr 3px\n3\n0\nright\n0px\n");
}

TEST_F(AnimationTest, ImportantDeclarationsBeatKeyframes) {
  EXPECT_EQ(Run("div { opacity: 0.5 !important }", "box.animate({opacity: [0, 0]}, 99); log(value('opacity'))"),
            "0.5\n");
}

TEST_F(AnimationTest, ShorthandsComputeAsInChromium) {
  EXPECT_EQ(Run("div { transition: color .3s, 1s 2s ease-in margin; animation: 2s steps(4) infinite x, none }",
                "for (const name of ['transition', 'transitionDuration', 'animationName', 'animationTimingFunction']) "
                "log(value(name))"),
            "color 0.3s, margin 1s ease-in 2s\n0.3s, 1s\nx, none\nsteps(4), ease\n");
}

}  // namespace bulkhead::testing

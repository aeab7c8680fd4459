/** Gives an element a style without touching its attributes, by which an issue is known. */
export function override(element: Element, style: Keyframe): Animation {
  const animation = new Animation(new KeyframeEffect(element, [style, style], { fill: 'forwards' }));
  animation.persist();
  animation.finish();
  return animation;
}

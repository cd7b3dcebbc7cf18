/** A route such as `planner/`, under the sub-path that the site is hosted at. */
export function href(route: string): string {
  return import.meta.env.BASE_URL + route.replace(/^\//, '');
}

/** The opposite of `href`, for a page: `planner/`, and an empty text for the home page. */
export const routeOf = ({ pathname }: URL): string => pathname.replace(/\/?$/, '/').slice(href('').length);
